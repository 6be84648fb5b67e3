//! Builds the workspace's programs.

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use cli::BuildFlags;
use output::{LiveLine, has_colour};
use store::files;
use store::workspace::{root, shown};

use crate::cargo::{self, Console, Plain, Report};
use crate::days::Day;
use crate::ledger::Ledger;
use crate::manifest::Package;
use crate::program::Program;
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
pub fn tool(name: &str) -> Result<Program> {
    folder(root().join("tools").join(name), Purpose::Tool, BuildFlags::default(), &mut Plain)
        .program
}

/// Builds `watch`. Cargo's progress would stay above the board, so one line stands in for it.
pub fn watch() -> Result<Program> {
    let mut line = LiveLine::default();
    line.show("building watch");
    let quietly = BuildFlags { quiet: true, ..BuildFlags::default() };
    folder(root().join("tools/watch"), Purpose::Tool, quietly, &mut Plain).program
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
            source: Snapshot::of(sources::of_failure(&folder, [], &[])),
        },
    }
}

/// Builds packages with one call of cargo, which goes on past a broken one.
fn folders(
    folders: &[PathBuf],
    purpose: Purpose,
    build: BuildFlags,
    console: &mut dyn Console,
) -> Result<Vec<Built>> {
    let packages: Vec<Package> =
        folders.iter().map(|folder| Package::read(folder)).collect::<Result<_>>()?;
    let _turn = take_turn(build, console)?;
    for _ in 0..MOST_BUILDS {
        let ledger = Ledger::open();
        let before: Vec<Snapshot> =
            folders.iter().map(|folder| ledger.before_build(folder)).collect::<Result<_>>()?;
        let report = compile(&packages, purpose, build, &ledger, console)?;
        let (mut found, mut strangers) = (Vec::new(), Vec::new());
        for (package, before) in packages.iter().zip(before) {
            let program = report.program(package);
            let files = match &program {
                _ if purpose == Purpose::Tool => Default::default(),
                Ok(program) => sources::of_program(program),
                Err(_) => {
                    sources::of_failure(&package.folder, before.0.keys().cloned(), &report.errors)
                }
            };
            let Some(source) = ledger.after_build(&package.folder, files, &before)? else {
                continue;
            };
            for built in report.artifacts.iter().filter(|_| program.is_ok()) {
                if source.0.contains_key(&built.target.src_path) && !ledger.trusts(built)? {
                    strangers.push(&*built.package_id);
                }
            }
            found.push((program, source));
        }
        if !strangers.is_empty() {
            ensure!(clean(&strangers, build, console)?.success(), "cannot discard an old build");
        } else if found.len() == packages.len() {
            let mut reserved = None;
            let place = |(program, source): (Result<&Path>, Snapshot)| Built {
                program: program
                    .and_then(|at| place(at, &source, purpose, build, &mut reserved, console)),
                source,
            };
            return Ok(found.into_iter().map(place).collect());
        }
    }
    bail!("the source changed during each of {MOST_BUILDS} builds")
}

/// Runs cargo, but never on a cache that a build may have been killed in. An optimised incremental
/// build writes into the cache of the build before it. If it is killed there, the next one may run
/// an edit that has been undone.
fn compile(
    packages: &[Package],
    purpose: Purpose,
    build: BuildFlags,
    ledger: &Ledger,
    console: &mut dyn Console,
) -> Result<Report> {
    let is_at_risk = |package: &&Package| is_incremental(package, purpose) && !build.debug;
    let at_risk: Vec<&Package> = packages.iter().filter(is_at_risk).collect();
    let unsound = at_risk.iter().filter(|package| !ledger.take_soundness(&package.folder));
    let unsound: Vec<&str> = unsound.map(|package| &*package.name).collect();
    let (status, messages) = match clean(&unsound, build, console)? {
        status if !status.success() => (status, String::new()),
        _ => console.run(command(packages, purpose, build)).context("cannot run cargo")?,
    };
    let report = Report::new(status, &messages);
    for package in at_risk.into_iter().filter(|package| report.ended_in_order(package, packages)) {
        ledger.note_soundness(&package.folder)?;
    }
    Ok(report)
}

/// Has cargo delete all that it has built of these packages, with their caches.
fn clean(packages: &[&str], build: BuildFlags, console: &mut dyn Console) -> Result<ExitStatus> {
    if packages.is_empty() {
        return Ok(ExitStatus::default());
    }
    let mut cargo = for_packages("clean", packages.iter().copied(), build);
    cargo.arg("--quiet");
    Ok(console.run(cargo).context("cannot run cargo")?.0)
}

/// Cargo writes every kind of build to the same file. Our lock lets us link one to its own place
/// before the next build replaces it.
fn take_turn(build: BuildFlags, console: &mut dyn Console) -> Result<File> {
    let turn =
        files::lock_or_say(&root().join("target/yule-build.lock"), || console.say_waiting())?;
    // A quiet cargo would wait for its own lock without a word, so we wait for that one first.
    let profile = if build.debug { "debug" } else { "release" };
    let cargos = cargo::target_folder().join(profile).join(".cargo-lock");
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
    // `harness::day!` reads this.
    cargo.env("YULE_LAUNCHER", "1");
    // Only the days' caches are looked after, so no other crate may have one.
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
