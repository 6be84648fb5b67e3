//! Runs cargo, and reads its messages.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use output::{note, obeys_escapes};
use serde::Deserialize;
use store::workspace::root;

use crate::manifest::Package;

pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub(crate) fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from)
}

/// How a build runs cargo, and how it talks to the user.
pub trait Console {
    fn say_waiting(&mut self);

    fn say(&mut self, text: &str);

    /// Returns how cargo ended, and its standard output.
    fn run(&mut self, cargo: Command) -> io::Result<(ExitStatus, String)>;
}

/// Shows on standard error what cargo and the compiler say, as it comes.
pub struct Plain;

impl Console for Plain {
    fn say_waiting(&mut self) {
        note("note: waiting for another build to finish");
    }

    fn say(&mut self, text: &str) {
        note(text);
    }

    fn run(&mut self, mut cargo: Command) -> io::Result<(ExitStatus, String)> {
        let mut child = cargo.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let mut lines =
            BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?).lines();
        let erase_progress = if obeys_escapes(&io::stderr()) { "\x1b[K" } else { "" };
        let mut messages = String::new();
        // On Windows the linker's helpers keep the pipe open long after the last message.
        while let Some(line) = lines.next().transpose()?.filter(|line| !line.starts_with(LAST)) {
            for Remark { message, .. } in remarks(&line) {
                let _ = write!(io::stderr(), "{erase_progress}{}", message.rendered);
            }
            messages += &(line + "\n");
        }
        Ok((child.wait()?, messages))
    }
}

const LAST: &str = r#"{"reason":"build-finished""#;

/// A crate that cargo has compiled, or has found `fresh`.
#[derive(Deserialize)]
pub(crate) struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    pub fresh: bool,
}

#[derive(Deserialize)]
pub struct Target {
    pub src_path: PathBuf,
}

/// What the compiler says about a crate.
#[derive(Deserialize)]
pub struct Remark {
    pub manifest_path: PathBuf,
    pub target: Target,
    pub message: Diagnostic,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    pub level: String,
    pub message: String,
    pub rendered: String,
    pub spans: Vec<Span>,
}

#[derive(Deserialize)]
pub struct Span {
    pub file_name: String,
    pub line_start: u32,
    pub is_primary: bool,
}

/// All that one build says.
pub(crate) struct Report {
    status: ExitStatus,
    pub artifacts: Vec<Artifact>,
    pub errors: Vec<Remark>,
}

impl Report {
    pub fn new(status: ExitStatus, messages: &str) -> Self {
        // Most messages are about libraries from the registry, and parsing them would only cost time.
        let local = messages.lines().filter(|line| line.contains(r#""package_id":"path+"#));
        let artifacts = local.filter_map(|line| serde_json::from_str(line).ok()).collect();
        let mut errors = if status.success() { Vec::new() } else { remarks(messages) };
        errors.retain(|said| said.message.level == "error");
        Self { status, artifacts, errors }
    }

    /// A day may have other programs beside its own, or may have renamed it.
    pub fn program(&self, package: &Package) -> Result<&Path> {
        let own = self.artifacts.iter().filter(|built| package.has(&built.manifest_path));
        let mut programs = own.filter_map(|built| built.executable.as_deref());
        let named =
            programs.clone().find(|program| program.file_stem() == Some(package.name.as_ref()));
        let fault = if self.status.success() { "has no src/main.rs" } else { "does not build" };
        named
            .or(programs.next_back().filter(|_| self.status.success()))
            .with_context(|| format!("{} {fault}", package.name))
    }

    /// Whether the compiler finished this package, or stopped at an ordinary error in it or in a
    /// library. Such an error points at a line, which a crash or a failure to link does not.
    pub fn ended_in_order(&self, package: &Package, all: &[Package]) -> bool {
        let stopped_it = |Remark { manifest_path: at, message, .. }: &Remark| {
            !message.spans.is_empty() && (package.has(at) || !all.iter().any(|day| day.has(at)))
        };
        self.status.code().is_some()
            && (self.program(package).is_ok() || self.errors.iter().any(stopped_it))
    }
}

pub fn remarks(messages: &str) -> Vec<Remark> {
    let said = messages.lines().filter(|line| line.contains(r#""reason":"compiler-message""#));
    said.filter_map(|line| serde_json::from_str(line).ok()).collect()
}
