//! Builds the workspace's programs.

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cli::BuildFlags;
use output::{LiveLine, has_colour};
use store::files;
use store::workspace::{root, shown};

use crate::cargo::{self, Console, Plain, Report};
use crate::days::Day;
use crate::ledger::Ledger;
use crate::manifest::Package;
use crate::program::Program;
use crate::readings::likely_source;
use crate::snapshot::Snapshot;
use crate::{code, places, sources};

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

/// How a package's build ended.
pub struct Built {
    pub program: Result<Program>,
    /// The day's source as the compiler saw it. A tool has none.
    pub source: Snapshot,
}

/// Builds one of the programs in `tools/`.
pub fn tool(name: &str, build: BuildFlags) -> Result<Program> {
    folder(root().join("tools").join(name), Purpose::Tool, build, &mut Plain).program
}

/// Builds `watch`. Cargo's progress would stay above the board, so one line stands in for it.
pub fn watch() -> Result<Program> {
    let mut line = LiveLine::default();
    line.show("building watch");
    tool("watch", BuildFlags { quiet: true, ..BuildFlags::default() })
}

pub fn day(day: &Day, purpose: Purpose, build: BuildFlags) -> Result<Program> {
    folder(day.folder(), purpose, build, &mut Plain).program
}

pub fn days(days: &[Day], purpose: Purpose, build: BuildFlags) -> Result<Vec<Built>> {
    folders(&days.iter().map(Day::folder).collect::<Vec<PathBuf>>(), purpose, build, &mut Plain)
}

pub fn folder(
    folder: PathBuf,
    purpose: Purpose,
    build: BuildFlags,
    console: &mut dyn Console,
) -> Built {
    match folders(std::slice::from_ref(&folder), purpose, build, console) {
        Ok(mut built) => built.remove(0),
        Err(error) => Built {
            program: Err(error),
            source: Snapshot::of(
                likely_source(&folder, |_| true).into_iter().chain(sources::all_manifests()),
            ),
        },
    }
}

/// Builds packages together, and goes on past a broken one. It tries again until the ledger is content.
fn folders(
    folders: &[PathBuf],
    purpose: Purpose,
    build: BuildFlags,
    console: &mut dyn Console,
) -> Result<Vec<Built>> {
    let _turn = take_turn(build, console)?;
    // This program was built under the same configuration.
    let this_program = env::current_exe()?;
    let target = cargo::target_of(&this_program);
    let notes = [target.unwrap_or("host"), if build.debug { "debug" } else { "release" }].join("-");
    let (mut ledger, mut tries) =
        (Ledger::new(cargo::target_folder().join("yule-notes").join(notes)), 0);
    let (packages, report, sources, is_settled) = loop {
        let packages: Vec<Package> =
            folders.iter().map(|folder| Package::read(folder)).collect::<Result<_>>()?;
        if purpose == Purpose::Tool {
            let report = compile(&packages, purpose, build, console)?;
            break (packages, report, vec![Snapshot::default()], true);
        }
        let report = match clean(&ledger.open(&packages)?, target, build, console)? {
            Some(0) => compile(&packages, purpose, build, console)?,
            status => Report { status, ..Report::default() },
        };
        let (sources, is_settled) = ledger.close(&packages, &report)?;
        tries += 1;
        if is_settled || report.status.is_none() || tries == MOST_BUILDS {
            break (packages, report, sources, is_settled);
        }
    };
    let mut reserved = None;
    let mut program = |package: &Package, source: &Snapshot| {
        let built = report.program(package)?;
        ensure!(
            is_settled,
            "{} changed during each of {MOST_BUILDS} builds. If a build script writes it, have the script write to OUT_DIR",
            ledger.restless()
        );
        ensure!(
            cargo::target_of(built) == target,
            "cargo's `build.target` has changed: start `cargo aoc` again"
        );
        place(built, source, purpose, build, &mut reserved, console)
    };
    let built = |(package, source): (&Package, Snapshot)| Built {
        program: program(package, &source),
        source,
    };
    Ok(packages.iter().zip(sources).map(built).collect())
}

/// Cargo lists a program's source only if the whole call succeeds. So if it gets only some of the days
/// built, it is called again for those.
fn compile(
    packages: &[Package],
    purpose: Purpose,
    build: BuildFlags,
    console: &mut dyn Console,
) -> Result<Report> {
    let mut report = Report { status: Some(1), ..Report::default() };
    let mut wanted: Vec<Package> =
        packages.iter().filter(|own| own.program.is_some()).cloned().collect();
    for _ in 0..2 {
        if !wanted.is_empty() && report.status.is_some_and(|status| status != 0) {
            let said = console.run(command(&wanted, purpose, build)).context("cannot run cargo")?;
            report.add(said).context("cannot read a message from cargo")?;
            wanted.retain(|package| report.of(package).any(|built| built.executable.is_some()));
        }
    }
    Ok(report)
}

/// Has cargo delete all that it has built of these packages, with their caches.
fn clean(
    packages: &[String],
    target: Option<&str>,
    build: BuildFlags,
    console: &mut dyn Console,
) -> Result<Option<i32>> {
    if packages.is_empty() {
        return Ok(Some(0));
    }
    let mut cargo = for_packages("clean", packages.iter().map(String::as_str), build);
    // Up to cargo 1.96, this command ignores `build.target`.
    cargo.arg("--quiet").args(target.map(|target| format!("--target={target}")));
    Ok(console.run(cargo).context("cannot run cargo")?.0)
}

/// Cargo writes every kind of build to the same file. Our lock lets us link one to its own place
/// before the next build replaces it, even if that is a build of another checkout.
fn take_turn(build: BuildFlags, console: &mut dyn Console) -> Result<File> {
    let target = cargo::target_folder();
    let turn = files::lock_or_say(&target.join("yule-build.lock"), || console.say_waiting())?;
    // A quiet cargo would wait for its own lock without a word, so we wait for that one first.
    let profile = if build.debug { "debug" } else { "release" };
    let cargos = target.join(profile).join(".cargo-lock");
    if cargos.exists() {
        files::lock_or_say(&cargos, || console.say_waiting())?;
    }
    Ok(turn)
}

/// The programs of one build share the place that is `reserved`, so that `--all` needs one lock.
fn place(
    built: &Path,
    source: &Snapshot,
    purpose: Purpose,
    build: BuildFlags,
    reserved: &mut Option<(String, Arc<File>)>,
    console: &mut dyn Console,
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
        console.say(&format!("note: the program is {}", shown(&path)));
    }
    // Only a program that solves is started more than once.
    if purpose == Purpose::Solve && reserved.is_none() {
        *reserved = Some(places::reserve(built).map(|(kind, lock)| (kind, Arc::new(lock)))?);
    }
    if let Some((kind, _)) = reserved {
        path = places::set_aside(built, kind)?;
    }
    let state = (purpose == Purpose::Bench).then(|| code::with_state(source)).flatten().map(shown);
    Ok(Program { path, state, _reservation: reserved.as_ref().map(|(_, lock)| Arc::clone(lock)) })
}

/// The user is editing this crate, so it is built incrementally.
fn is_incremental(package: &Package, purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Solve | Purpose::Show) && package.shipped_as.is_none()
}

fn for_packages<'a>(
    verb: &str,
    names: impl Iterator<Item = &'a str>,
    build: BuildFlags,
) -> Command {
    let mut cargo = cargo::command();
    cargo.args([verb, "--manifest-path"]).arg(root().join("Cargo.toml"));
    cargo.args(names.flat_map(|name| ["--package", name]));
    cargo.args((!build.debug).then_some("--release"));
    cargo
}

fn command(packages: &[Package], purpose: Purpose, build: BuildFlags) -> Command {
    let mut cargo = for_packages("build", packages.iter().map(|package| &*package.name), build);
    let format = if has_colour(&io::stderr()) { "json-diagnostic-rendered-ansi" } else { "json" };
    cargo.args(["--keep-going", "--message-format", format]);
    cargo.args(packages.iter().flat_map(|own| &own.program).map(|name| format!("--bin={name}")));
    // `sources.rs` takes a relative path in cargo's list of files to start here.
    cargo.env("CARGO_BUILD_DEP_INFO_BASEDIR", root());
    // `harness::day!` reads this.
    cargo.env("YULE_LAUNCHER", "1");
    // An incremental build makes slower code, so only a day that is being edited gets one.
    cargo.arg("--config=profile.release.incremental=false");
    if env::var_os("CARGO_INCREMENTAL").is_some_and(|value| value != "0") {
        cargo.env_remove("CARGO_INCREMENTAL");
    }
    cargo.args((purpose == Purpose::Show).then_some("--features=harness/show"));
    cargo.args((purpose == Purpose::Tool).then_some("--config=profile.release.opt-level=0"));
    // A person wants to see progress, and a script only what went wrong.
    cargo.args((build.quiet || !io::stderr().is_terminal()).then_some("--quiet"));

    for package in packages.iter().filter(|_| purpose != Purpose::Tool) {
        // Cargo refuses settings that call one package by two names.
        let name = package.shipped_as.as_ref().unwrap_or(&package.name);
        let mut set = |setting: &str| {
            cargo.arg(format!("--config=profile.release.package.{name}.{setting}"));
        };
        if is_incremental(package, purpose) {
            // With line tables, an overflow inside `sum()` can be traced back to the user's line.
            set("debug='line-tables-only'");
            set("incremental=true");
            // That alone would split the crate into 256 units and slow the solver.
            set("codegen-units=16");
        }
        if build.profile {
            set("debug=true");
        }
    }
    cargo
}
