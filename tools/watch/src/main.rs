fn main() -> std::process::ExitCode {
    yule_watch::main()
}
