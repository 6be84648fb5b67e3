//! Runs one of our programs, and passes on its records and its exit status.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{self, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use cli::{Command, Order, UNFINISHED};
use output::{Stop, note};
use serde::de::DeserializeOwned;
use store::calendar::CLOCK_SHIFT;

#[derive(Clone)]
pub struct Program {
    pub(crate) path: PathBuf,
    /// For `bench`: a file of its source that has state which outlives a call.
    pub(crate) state: Option<String>,
    /// While this lock is held, no build replaces the file at `path`.
    pub(crate) _reservation: Option<Arc<File>>,
}

impl Program {
    /// The process with no command at all, for a `store::job::Job`.
    pub fn bare(&self) -> process::Command {
        process::Command::new(&self.path)
    }

    pub fn run(&self, command: Command) -> Result<()> {
        let mark = self.path.with_extension(UNFINISHED);
        let _ = fs::remove_file(&mark);
        self.outcome(self.process(Some(command))?.status())?;
        let name = self.path.file_stem().unwrap_or_default().display();
        ensure!(!mark.exists(), "a solver of {name} exited without giving its answer");
        Ok(())
    }

    /// Runs a command that has `json` set. Its records are added to `records`, even if it then fails.
    pub fn collect<T: DeserializeOwned>(
        &self,
        command: Command,
        records: &mut Vec<T>,
    ) -> Result<()> {
        let output =
            self.process(Some(command))?.stdin(Stdio::inherit()).stderr(Stdio::inherit()).output();
        records.extend(output.iter().flat_map(|output| read_records(&output.stdout)));
        self.outcome(output.map(|output| output.status))
    }

    /// Runs the program as this process's last act. On Unix, it takes this process's place. Without
    /// a command, it gets the words that the user typed.
    pub fn hand_over(&self, command: Option<Command>) -> Result<()> {
        let mut words: Vec<OsString> = Vec::new();
        if command.is_none() {
            words.extend(std::env::args_os().skip(1));
            Order::take(&mut words)?;
        }
        let mut process = self.process(command)?;
        #[cfg(windows)]
        crate::places::step_aside(&std::env::current_exe()?);
        #[cfg(unix)]
        return self.outcome(Err(std::os::unix::process::CommandExt::exec(process.args(words))));
        #[cfg(not(unix))]
        self.outcome(process.args(words).status())
    }

    /// A program that exits with a failure has told the user why. One that was killed has not.
    pub fn outcome(&self, status: io::Result<ExitStatus>) -> Result<()> {
        let status = status.with_context(|| format!("cannot run {}", self.path.display()))?;
        let name = self.path.file_stem().unwrap_or_default().display();
        match status.code().and_then(|code| u8::try_from(code).ok()) {
            Some(0) => Ok(()),
            Some(code) => Err(Stop::Told(code).into()),
            None => bail!("{name} was stopped ({status})"),
        }
    }

    /// The process that would carry out `command`.
    pub fn process(&self, mut command: Option<Command>) -> Result<process::Command> {
        if let Some(Command::Bench(bench)) = &mut command {
            bench.state = self.state.clone();
        }
        let clock_shift = CLOCK_SHIFT.load(Ordering::Relaxed);
        let mut process = self.bare();
        process.arg(Order { parent: Some(process::id()), clock_shift, command }.to_word()?);
        Ok(process)
    }
}

/// Reads a day's standard output under `--json`. A line that is not a record can only come from
/// the day's own `main`, and is passed on to standard error.
fn read_records<T: DeserializeOwned>(stdout: &[u8]) -> Vec<T> {
    let record = |line: &str| serde_json::from_str(line).inspect_err(|_| note(line)).ok();
    String::from_utf8_lossy(stdout).lines().filter_map(record).collect()
}
