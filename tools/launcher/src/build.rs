//! Builds the workspace's programs.

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use cli::Build;
use output::{LiveLine, note};
use serde::Deserialize;
use store::files;
use store::workspace::{root, shown};

use crate::days::Day;
use crate::manifest::Package;
use crate::places;
use crate::program::Program;
use crate::snapshot::Snapshot;
use crate::sources::Ledger;

/// If a file is saved during a build, the build is repeated, but no more often than this.
const MOST_BUILDS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Solve,
    /// A benchmark is not built incrementally, because that makes slower code.
    Bench,
    /// `show` needs the viewer.
    Show,
    /// Our own programs are not worth optimising.
    Tool,
}

/// How a build runs cargo, and how it talks to the user.
pub trait Driver {
    fn say_waiting(&mut self);

    fn say(&mut self, text: &str) {
        note(text);
    }

    /// Adds the flags for a JSON message format, and runs cargo.
    /// Returns how it ended, and its messages.
    fn run(&mut self, cargo: Command) -> io::Result<(ExitStatus, String)>;
}

/// Lets cargo write to standard error.
pub struct Plain;

impl Driver for Plain {
    fn say_waiting(&mut self) {
        note("note: waiting for another build to finish");
    }

    fn run(&mut self, mut cargo: Command) -> io::Result<(ExitStatus, String)> {
        cargo.arg("--message-format=json-render-diagnostics").stdin(Stdio::null());
        through_file(|file| cargo.stdout(file).status())
    }
}

/// Returns what `work` has had written to the file. A pipe would not do for cargo's output, because on
/// Windows the linker's helpers keep it open long after the build.
pub fn through_file<T>(work: impl FnOnce(File) -> io::Result<T>) -> io::Result<(T, String)> {
    let (mut file, mut bytes) = (tempfile::tempfile()?, Vec::new());
    let outcome = work(file.try_clone()?)?;
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok((outcome, String::from_utf8_lossy(&bytes).into_owned()))
}

/// What cargo says of a crate that it has compiled, or has found `fresh`.
#[derive(Deserialize)]
pub(crate) struct Artifact {
    pub manifest_path: PathBuf,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    pub fresh: bool,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub src_path: PathBuf,
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Builds one of the programs in `tools/`.
pub fn tool(name: &str) -> Result<Program> {
    folder(root().join("tools").join(name), Purpose::Tool, Build::default(), &mut Plain)
}

/// Builds `watch`. Cargo's progress would stay above the board, so one line stands in for it.
pub fn watch() -> Result<Program> {
    let mut line = LiveLine::default();
    line.show("building watch");
    folder(
        root().join("tools/watch"),
        Purpose::Tool,
        Build { quiet: true, ..Build::default() },
        &mut Plain,
    )
}

pub fn day(day: &Day, purpose: Purpose, build: Build) -> Result<Program> {
    folder(day.folder(), purpose, build, &mut Plain)
}

pub fn days(days: &[Day], purpose: Purpose, build: Build) -> Result<Vec<Result<Program>>> {
    folders(&days.iter().map(Day::folder).collect::<Vec<PathBuf>>(), purpose, build, &mut Plain)
}

pub fn folder(
    folder: PathBuf,
    purpose: Purpose,
    build: Build,
    driver: &mut dyn Driver,
) -> Result<Program> {
    folders(&[folder], purpose, build, driver)?.remove(0)
}

/// Builds packages with one call of cargo, which goes on past a broken one.
fn folders(
    folders: &[PathBuf],
    purpose: Purpose,
    build: Build,
    driver: &mut dyn Driver,
) -> Result<Vec<Result<Program>>> {
    let packages: Vec<Package> =
        folders.iter().map(|folder| Package::read(folder)).collect::<Result<_>>()?;
    let _turn = take_turn(build, driver)?;
    for _ in 0..MOST_BUILDS {
        let ledger = Ledger::open();
        let before: Vec<Snapshot> =
            folders.iter().map(|folder| ledger.before_build(folder)).collect::<Result<_>>()?;
        let (status, messages) =
            driver.run(command(&packages, purpose, build)).context("cannot run cargo")?;
        let (artifacts, mut found, mut is_current) = (artifacts(&messages), Vec::new(), true);
        for ((folder, package), before) in folders.iter().zip(&packages).zip(&before) {
            let program = find(package, &artifacts, status.success());
            let sources = match &program {
                Ok(program) if purpose != Purpose::Tool => {
                    ledger.after_build(folder, program, before, &artifacts)?
                }
                _ => Some(Snapshot::default()),
            };
            is_current &= sources.is_some();
            found.push((program, sources.unwrap_or_default()));
        }
        if is_current {
            let mut reserved = None;
            let place = |(program, sources): (Result<&Path>, Snapshot)| {
                place(program?, purpose, build, sources, &mut reserved, driver)
            };
            return Ok(found.into_iter().map(place).collect());
        }
    }
    bail!("the source changed during each of {MOST_BUILDS} builds")
}

/// Cargo writes every kind of build to the same file. Our lock lets us link one to its own place
/// before the next build replaces it.
fn take_turn(build: Build, driver: &mut dyn Driver) -> Result<File> {
    let turn = files::lock_or_say(&root().join("target/yule-build.lock"), || driver.say_waiting())?;
    // A quiet cargo would wait for its own lock without a word, so we wait for that one first.
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    let cargos = target.join(if build.debug { "debug" } else { "release" }).join(".cargo-lock");
    if cargos.exists() {
        files::lock_or_say(&cargos, || driver.say_waiting())?;
    }
    Ok(turn)
}

fn artifacts(messages: &str) -> Vec<Artifact> {
    // Most messages are about libraries from the registry, and parsing them would only cost time.
    let local = messages.lines().filter(|line| line.contains(r#""package_id":"path+"#));
    local.filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// A day may have other programs beside its own, or may have renamed it.
fn find<'a>(package: &Package, artifacts: &'a [Artifact], succeeded: bool) -> Result<&'a Path> {
    let own = artifacts.iter().filter(|built| built.manifest_path == package.manifest);
    let mut programs = own.filter_map(|built| built.executable.as_deref());
    let named = programs.clone().find(|program| program.file_stem() == Some(package.name.as_ref()));
    let fault = if succeeded { "has no src/main.rs" } else { "does not build" };
    named
        .or(programs.next_back().filter(|_| succeeded))
        .with_context(|| format!("{} {fault}", package.name))
}

/// The programs of one build share the place that is `reserved`, so that `--all` needs one lock.
fn place(
    built: &Path,
    purpose: Purpose,
    build: Build,
    sources: Snapshot,
    reserved: &mut Option<(String, Arc<File>)>,
    driver: &mut dyn Driver,
) -> Result<Program> {
    let kind = match purpose {
        Purpose::Solve => "solve",
        Purpose::Bench => "bench",
        Purpose::Show => "show",
        Purpose::Tool => "tools",
    };
    let mut path = places::set_aside(
        built,
        &format!("{kind}{}", if build.profile { "-profile" } else { "" }),
    )?;
    if build.debug || build.profile {
        driver.say(&format!("note: the program is {}", shown(&path)));
    }
    // Only a program that solves is started more than once.
    if purpose == Purpose::Solve && reserved.is_none() {
        *reserved = Some(places::reserve(built).map(|(kind, lock)| (kind, Arc::new(lock)))?);
    }
    if let Some((kind, _)) = reserved {
        path = places::set_aside(built, kind)?;
    }
    Ok(Program {
        path,
        built: built.to_owned(),
        sources,
        _reservation: reserved.as_ref().map(|(_, lock)| Arc::clone(lock)),
    })
}

fn command(packages: &[Package], purpose: Purpose, build: Build) -> Command {
    let mut cargo = cargo();
    cargo.args(["build", "--keep-going", "--manifest-path"]);
    cargo
        .arg(root().join("Cargo.toml"))
        .args(packages.iter().flat_map(|package| ["--package", &package.name]));
    cargo.args((!build.debug).then_some("--release"));
    cargo.args((purpose == Purpose::Show).then_some("--features=harness/show"));
    cargo.args((purpose == Purpose::Tool).then_some("--config=profile.release.opt-level=0"));
    // A person wants to see progress, and a script only what went wrong.
    cargo.args((build.quiet || !io::stderr().is_terminal()).then_some("--quiet"));

    for Package { name, shipped_as, .. } in packages.iter().filter(|_| purpose != Purpose::Tool) {
        // Cargo refuses settings that call one package by two names.
        let name = shipped_as.as_ref().unwrap_or(name);
        let mut set = |setting: &str| {
            cargo.arg(format!("--config=profile.release.package.{name}.{setting}"));
        };
        if purpose != Purpose::Bench && shipped_as.is_none() {
            // With line tables, an overflow inside `sum()` can be traced back to the user's line.
            set("debug='line-tables-only'");
            // The user is editing this crate, so it is built incrementally. That would split it into
            // 256 units and slow the solver, so we ask for the usual 16.
            set("incremental=true");
            set("codegen-units=16");
        }
        if build.profile {
            set("debug=true");
        }
    }
    cargo
}
