//! Runs a program that has been built, and passes on its exit status.

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use base::Failure;
use base::output::note;
use serde::de::DeserializeOwned;

/// Runs the program as the launcher's last act.
pub fn hand_over(program: &mut Command) -> Result<(), Failure> {
    // Becoming the program lets signals reach it, so that the viewer can restore the terminal.
    #[cfg(unix)]
    let status = Err(std::os::unix::process::CommandExt::exec(program));
    #[cfg(not(unix))]
    let status = program.status();
    outcome(program, status)
}

pub fn run(program: &mut Command) -> Result<(), Failure> {
    let status = program.status();
    outcome(program, status)
}

/// Runs a day with `--json`, and adds what it reports to `records`, even if it then fails.
pub fn collect<T: DeserializeOwned>(
    program: &mut Command,
    records: &mut Vec<T>,
) -> Result<(), Failure> {
    let output = program.arg("--json").stdin(Stdio::inherit()).stderr(Stdio::inherit()).output();
    for line in
        output.iter().flat_map(|output| output.stdout.split_inclusive(|&byte| byte == b'\n'))
    {
        // Anything else on standard output is the solver's own printing.
        let line = String::from_utf8_lossy(line);
        let (printed, record) = line.split_at(line.rfind(r#"{"year":"#).unwrap_or(0));
        let record = serde_json::from_str(record).ok();
        let printed = if record.is_some() { printed } else { line.trim_end() };
        if !printed.is_empty() {
            note(printed);
        }
        records.extend(record);
    }
    outcome(program, output.map(|output| output.status))
}

fn outcome(program: &Command, status: io::Result<ExitStatus>) -> Result<(), Failure> {
    let path = Path::new(program.get_program());
    let status = status.map_err(Failure::cannot("run", path))?;
    match status.code().and_then(|code| u8::try_from(code).ok()) {
        Some(0) => Ok(()),
        Some(code) => Err(Failure::Reported(code)),
        None => Err(Failure::error(format_args!(
            "{} was stopped ({status})",
            path.file_stem().unwrap_or_default().display()
        ))),
    }
}
