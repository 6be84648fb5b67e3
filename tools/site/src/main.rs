fn main() -> std::process::ExitCode {
    yule_site::main()
}
