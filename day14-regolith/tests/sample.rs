use std::process::Command;

#[test]
fn the_program_answers_the_sample() {
    let mut program = Command::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))));
    let run = program.args(["check", "-i", "../inputs/2022/day14-sample.txt"]).output().unwrap();
    assert!(run.status.success() && String::from_utf8_lossy(&run.stdout).contains("**"), "{run:?}");
}
