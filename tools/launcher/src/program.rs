//! Runs one of our programs, and passes on its records and its exit status.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::{self, Child, Command, ExitStatus, Stdio};

use anyhow::{Context, Result, bail};
use output::{Stop, note};
use serde::de::DeserializeOwned;
use store::calendar::Puzzle;

#[derive(Clone)]
pub struct Program {
    path: std::path::PathBuf,
    words: Vec<OsString>,
}

/// The words after this process's name, as they were typed.
pub fn own_words() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

impl Program {
    pub(crate) fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            words: vec![format!("{}{}", cli::STARTED_BY, process::id()).into()],
        }
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Adds `--NAME=VALUE`, if there is a value.
    pub fn flag(self, name: &str, value: Option<impl std::fmt::Display>) -> Self {
        self.args(value.map(|value| format!("--{name}={value}")))
    }

    pub fn about(self, puzzle: Puzzle) -> Self {
        self.flag("year", Some(puzzle.year)).flag("day", Some(puzzle.day))
    }

    pub fn run(self) -> Result<()> {
        self.outcome(self.command().status())
    }

    /// Runs it as this process's last act. On Unix it takes this process's place.
    pub fn hand_over(self) -> Result<()> {
        #[cfg(unix)]
        return self.outcome(Err(std::os::unix::process::CommandExt::exec(&mut self.command())));
        #[cfg(not(unix))]
        self.run()
    }

    /// Starts it with no standard input, for the caller to stop or to wait for.
    pub fn spawn(&self, stdout: Stdio) -> Result<Child> {
        self.command()
            .stdin(Stdio::null())
            .stdout(stdout)
            .spawn()
            .with_context(|| self.cannot_run())
    }

    /// Runs a day with `--json`, and adds what it reports to `records`, even if it then fails.
    pub fn collect<T: DeserializeOwned>(mut self, records: &mut Vec<T>) -> Result<()> {
        self.words.insert(1, "--json".into());
        let output = self.command().stdin(Stdio::inherit()).stderr(Stdio::inherit()).output();
        records.extend(output.iter().flat_map(|output| read_records(&output.stdout)));
        self.outcome(output.map(|output| output.status))
    }

    pub fn outcome(&self, status: io::Result<ExitStatus>) -> Result<()> {
        let status = status.with_context(|| self.cannot_run())?;
        match status.code().and_then(|code| u8::try_from(code).ok()) {
            Some(0) => Ok(()),
            Some(code) => Err(Stop::Told(code).into()),
            None => bail!(
                "{} was stopped ({status})",
                self.path.file_stem().unwrap_or_default().display()
            ),
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.words);
        command
    }

    fn cannot_run(&self) -> String {
        format!("cannot run {}", self.path.display())
    }
}

/// A day's standard output under `--json`. Only its `main` can print anything else there.
pub fn read_records<T: DeserializeOwned>(stdout: &[u8]) -> Vec<T> {
    let record = |line: &str| serde_json::from_str(line).inspect_err(|_| note(line)).ok();
    String::from_utf8_lossy(stdout).lines().filter_map(record).collect()
}
