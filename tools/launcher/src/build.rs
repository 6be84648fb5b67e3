//! Builds the workspace's programs. Cargo alone decides what is fresh.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use cli::Build;
use output::note;
use serde::Deserialize;
use store::files;
use store::workspace::{root, shown};

use crate::days::Day;
use crate::manifest::{self, Package};
use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Solve,
    /// Benchmarks are built without overflow checks.
    Bench,
    /// `show` needs the viewer.
    Show,
    /// One of our own programs, which is not worth optimising.
    Tool,
}

/// The part of cargo's messages that says where a program is.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    executable: PathBuf,
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Builds one of the programs in `tools/`.
pub fn tool(name: &str) -> Result<Program> {
    folders(&[root().join("tools").join(name)], Purpose::Tool, Build::default())?.remove(0)
}

pub fn day(day: &Day, purpose: Purpose, build: Build) -> Result<Program> {
    folders(&[day.folder()], purpose, build)?.remove(0)
}

pub fn days(days: &[Day], purpose: Purpose, build: Build) -> Result<Vec<Result<Program>>> {
    folders(&days.iter().map(Day::folder).collect::<Vec<PathBuf>>(), purpose, build)
}

/// Builds packages with one cargo call, which goes on past a broken one.
pub fn folders(
    folders: &[PathBuf],
    purpose: Purpose,
    build: Build,
) -> Result<Vec<Result<Program>>> {
    let packages: Vec<Package> =
        folders.iter().map(|folder| Package::read(folder)).collect::<Result<_>>()?;
    let mut cargo = command(&packages, purpose, build)?;
    // Cargo writes every kind of build to the same file. The lock lets us link one to its own place
    // before the next build replaces it.
    let _turn = files::lock(&root().join("target/yule-build.lock"))?;
    let built = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    let messages = String::from_utf8_lossy(&built.stdout);
    let programs = messages.lines().filter(|line| !line.contains(r#""executable":null"#));
    let programs: Vec<Artifact> =
        programs.filter_map(|line| serde_json::from_str(line).ok()).collect();

    let program = |package: &Package| {
        let own = || programs.iter().filter(|program| program.manifest_path == package.manifest);
        // A day may have other programs beside its own, or have renamed it.
        let named =
            own().find(|program| program.executable.file_stem() == Some(package.name.as_ref()));
        let fault = if built.status.success() { "has no src/main.rs" } else { "does not build" };
        let found = named.or(own().next_back().filter(|_| built.status.success()));
        let built = &found.with_context(|| format!("{} {fault}", package.name))?.executable;
        let path = set_aside(built, purpose, build)
            .with_context(|| format!("cannot copy {}", shown(built)))?;
        if build.debug || build.profile {
            note(format_args!("note: the program is {}", shown(&path)));
        }
        Ok(Program { path })
    };
    Ok(packages.iter().map(program).collect())
}

fn command(packages: &[Package], purpose: Purpose, build: Build) -> Result<Command> {
    let mut cargo = cargo();
    cargo.args([
        "build",
        "--keep-going",
        "--message-format=json-render-diagnostics",
        "--manifest-path",
    ]);
    cargo
        .arg(root().join("Cargo.toml"))
        .args(packages.iter().flat_map(|package| ["--package", &package.name]));
    cargo.args((!build.debug).then_some("--release"));
    cargo.args((purpose == Purpose::Show).then_some("--features=harness/show"));
    cargo.args((purpose == Purpose::Tool).then_some("--config=profile.release.opt-level=0"));
    // A person wants to see progress, and a script only what went wrong.
    cargo.args((build.quiet || !io::stderr().is_terminal()).then_some("--quiet"));

    let mut set = |package: &str, setting: &str| {
        cargo.arg(format!("--config=profile.release.package.{package}.{setting}"));
    };
    if purpose != Purpose::Bench {
        for package in manifest::to_check(packages)? {
            set(&package, "overflow-checks=true");
            // With line tables, an overflow inside `sum()` can be traced back to the user's line.
            set(&package, "debug='line-tables-only'");
            // The user is editing these crates, so they are built incrementally. That would split
            // them into 256 units and slow the solver, so we ask for the usual 16.
            set(&package, "incremental=true");
            set(&package, "codegen-units=16");
        }
    }
    for package in packages.iter().filter(|_| build.profile) {
        set(&package.name, "debug=true");
    }
    Ok(cargo)
}

/// Gives the program a path that only builds of the same kind use.
fn set_aside(built: &Path, purpose: Purpose, build: Build) -> io::Result<PathBuf> {
    let kind = match purpose {
        Purpose::Solve => "solve",
        Purpose::Bench => "bench",
        Purpose::Show => "show",
        Purpose::Tool => "tools",
    };
    let folder = built.with_file_name("yule").join(if build.profile {
        format!("{kind}-profile")
    } else {
        kind.to_owned()
    });
    let (draft, path) =
        (folder.join(files::DRAFT), folder.join(built.file_name().unwrap_or_default()));
    let built_at =
        |path: &Path| fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok();
    // Windows cannot replace a program that is running, so the same one is left in place.
    if built_at(&path) == built_at(built) {
        return Ok(path);
    }
    fs::create_dir_all(folder)?;
    let _ = fs::remove_file(&draft);
    fs::hard_link(built, &draft).or_else(|_| fs::copy(built, &draft).map(drop))?;
    fs::rename(draft, &path).map(|()| path)
}
