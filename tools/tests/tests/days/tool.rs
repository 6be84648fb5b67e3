//! In the scratch copy, this stands in for a tool and runs the one that `cargo test` has built.

fn main() {
    let mut tool = std::process::Command::new(std::env::var_os("YULE_TEST_PROGRAM").unwrap());
    tool.args(std::env::args_os().skip(1)).env("YULE_TEST_TOOL", env!("CARGO_PKG_NAME"));
    #[cfg(unix)]
    panic!("{}", std::os::unix::process::CommandExt::exec(&mut tool));
    #[cfg(not(unix))]
    std::process::exit(tool.status().unwrap().code().unwrap());
}
