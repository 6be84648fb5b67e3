//! Builds the workspace's programs.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use base::Failure;
use base::workspace::shown;
use serde::Deserialize;

use crate::receipt;

/// The part of cargo's messages that says where a program is.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Builds the package in `folder`, and returns a command that starts its program.
pub fn build(folder: &Path, features: &[&str]) -> Result<Command, Failure> {
    if let Some(program) = receipt::find(folder, features) {
        return Ok(Command::new(program));
    }
    let started = SystemTime::now();
    let program = run_cargo(folder, features)?;
    receipt::write(folder, features, &program, started);
    Ok(Command::new(program))
}

fn run_cargo(folder: &Path, features: &[&str]) -> Result<PathBuf, Failure> {
    let mut build = cargo();
    build.args([
        "build",
        "--release",
        "--message-format=json-render-diagnostics",
        "--manifest-path",
    ]);
    build
        .arg(folder.join("Cargo.toml"))
        .args(features.iter().flat_map(|feature| ["--features", feature]));
    // A person wants to see progress, and a script only what went wrong.
    if !io::stderr().is_terminal() {
        build.arg("--quiet");
    }
    let built = build
        .stderr(Stdio::inherit())
        .output()
        .map_err(Failure::cannot("run", Path::new("cargo")))?;
    if !built.status.success() {
        return Err(Failure::error(format_args!("{} does not build", shown(folder))));
    }
    let messages = String::from_utf8_lossy(&built.stdout);
    let programs = messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    // A day may have other programs beside its own.
    let program = programs
        .map(|artifact| artifact.executable)
        .max_by_key(|program| program.file_stem() == folder.file_name());
    program.ok_or_else(|| Failure::error(format_args!("{} has no src/main.rs", shown(folder))))
}
