//! Runs cargo, and reads its messages.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use output::{note, obeys_escapes};
use serde::Deserialize;
use store::workspace::root;

use crate::manifest::Package;

pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Stable cargo does not tell what its configuration says, but it has built this program there too.
pub(crate) fn target_folder() -> PathBuf {
    let around_us = || {
        let program = env::current_exe().ok()?;
        let depth = if target_of(&program).is_some() { 2 } else { 1 };
        Some(profile_of(&program)?.ancestors().nth(depth)?.to_owned())
    };
    let named = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from);
    named.or_else(around_us).unwrap_or_else(|| root().join("target"))
}

/// The `build.target` of cargo's configuration, which names a folder above each program that it builds.
pub(crate) fn target_of(program: &Path) -> Option<&str> {
    let name = profile_of(program)?.parent()?.file_name()?.to_str()?;
    let is_for_this_cpu = name.starts_with(env::consts::ARCH) || name.starts_with("i686");
    (is_for_this_cpu && name.matches('-').count() >= 2).then_some(name)
}

fn profile_of(program: &Path) -> Option<&Path> {
    program.ancestors().find(|at| at.ends_with("release") || at.ends_with("debug"))
}

/// How a build runs cargo, and how it talks to the user.
pub trait Console {
    fn say_waiting(&mut self);

    fn say(&mut self, text: &str);

    /// Returns cargo's exit status, unless it was killed, and its standard output.
    fn run(&mut self, cargo: Command) -> io::Result<(Option<i32>, String)>;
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

    fn run(&mut self, mut cargo: Command) -> io::Result<(Option<i32>, String)> {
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
        Ok((child.wait()?.code(), messages))
    }
}

const LAST: &str = r#"{"reason":"build-finished""#;
const REMARK: &str = r#"{"reason":"compiler-message""#;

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

impl Artifact {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub fn is_script(&self) -> bool {
        self.target.kind == ["custom-build"]
    }
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub kind: Vec<String>,
}

/// A run of a build script, in this build or an earlier one.
#[derive(Deserialize)]
pub(crate) struct ScriptRun {
    pub package_id: String,
    pub out_dir: PathBuf,
}

/// What the compiler says about a crate.
#[derive(Deserialize)]
pub struct Remark {
    pub manifest_path: PathBuf,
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
#[derive(Default)]
pub(crate) struct Report {
    /// Of the last call of cargo. There is none if that was killed.
    pub status: Option<i32>,
    pub artifacts: Vec<Artifact>,
    pub runs: Vec<ScriptRun>,
    pub errors: Vec<Remark>,
}

impl Report {
    pub fn add(&mut self, (status, messages): (Option<i32>, String)) -> serde_json::Result<()> {
        // Most messages are about libraries from the registry, and parsing them would only cost time.
        for line in messages.lines().filter(|line| line.contains(r#""package_id":"path+"#)) {
            if line.starts_with(r#"{"reason":"compiler-artifact""#) {
                self.artifacts.push(serde_json::from_str(line)?);
            } else if line.starts_with(r#"{"reason":"build-script-executed""#) {
                self.runs.push(serde_json::from_str(line)?);
            } else if status != Some(0) {
                self.errors
                    .extend(remarks(line).pop().filter(|said| said.message.level == "error"));
            }
        }
        self.status = status;
        Ok(())
    }

    pub fn of(&self, package: &Package) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|built| built.folder() == package.folder)
    }

    pub fn program(&self, package: &Package) -> Result<&Path> {
        let fault = if package.program.is_some() { "does not build" } else { "has no src/main.rs" };
        let program = self.of(package).find_map(|built| built.executable.as_deref());
        program
            .filter(|_| self.status == Some(0))
            .with_context(|| format!("{} {fault}", package.name))
    }
}

/// Cargo passes on any JSON that a procedural macro prints, so some messages are no diagnostics.
pub fn remarks(messages: &str) -> Vec<Remark> {
    let said = messages.lines().filter(|line| line.starts_with(REMARK));
    said.filter_map(|line| serde_json::from_str(line).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::Report;

    #[test]
    fn a_record_of_the_build_that_cannot_be_read_is_an_error() {
        let add = |reason: &str| {
            let line = format!(r#"{{"reason":"{reason}","package_id":"path+file:///day"}}"#);
            Report::default().add((Some(101), line))
        };
        for reason in ["compiler-artifact", "build-script-executed"] {
            assert!(add(reason).is_err(), "{reason}");
        }
        assert!(add("compiler-message").is_ok() && add("one-that-we-do-not-need").is_ok());
    }
}
