//! Says which files each step of a build has read. The compiler and cargo list them, so nothing is
//! guessed, and a list that cannot be read is an error.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::text::read_file;
use store::workspace::{list, root, shown};

use crate::cargo::{Artifact, Report};
use crate::snapshot::under;

/// These folders in `tools/` go into every day. Users do not edit them, and reading them would slow
/// every run. Any other crate there is the user's.
const YULES_OWN: [&str; 7] = ["cli", "harness", "macros", "output", "stopwatch", "store", "viewer"];

/// The compiling of a library, a program or a build script, or the run of such a script.
pub(crate) struct Step {
    /// The folder of its package.
    pub folder: PathBuf,
    /// This file is written whenever anyone takes the step. A program has none, so it gets a mere name.
    pub trace: PathBuf,
    pub is_script: bool,
    /// Whether cargo reused what it had.
    pub is_fresh: bool,
    pub files: BTreeSet<PathBuf>,
    /// Its note names the files from here, so that it serves any checkout with the same bytes. This is
    /// empty if the step may have built its own folder's path into the code.
    pub base: PathBuf,
}

pub(crate) fn yules_own() -> impl Fn(&Path) -> bool {
    let tools = YULES_OWN.map(|name| root().join("tools").join(name));
    move |path| tools.iter().any(|tool| path.starts_with(tool))
}

/// The steps of the user's crates that have ended well.
pub(crate) fn steps(report: &Report) -> Result<Vec<Step>> {
    let (mut steps, is_yules, target) = (Vec::<Step>::new(), yules_own(), root().join("target"));
    let is_generated = |file: &Path| {
        file.starts_with(&target) || report.runs.iter().any(|run| file.starts_with(&run.out_dir))
    };
    for built in report.artifacts.iter().filter(|built| !is_yules(built.folder())) {
        let (folder, is_script) = (built.folder(), built.is_script());
        let step = |trace: PathBuf, mut files: BTreeSet<PathBuf>, is_portable: bool| {
            files.retain(|file| !is_yules(file) && !is_generated(file));
            let base = if is_portable { root() } else { PathBuf::new() };
            Step { folder: folder.to_owned(), trace, is_script, is_fresh: built.fresh, files, base }
        };
        match &built.executable {
            // Cargo lists a program's files only if the whole call succeeds.
            Some(_) if report.status != Some(0) => {}
            Some(program) => {
                // Every kind of build has the same path, but each has a library of its own.
                let library = steps.iter().rfind(|step| step.folder == folder && !step.is_script);
                let name = library.map_or(program, |library| &library.trace).with_extension("bin");
                let rule = program.with_extension("d");
                steps.push(step(name, listed_in(&rule, &read_file(&rule)?)?, false));
            }
            None => {
                let rule = rule_of(built)?;
                let text = read_file(&rule)?;
                let is_portable = !text.contains("# env-dep:CARGO_MANIFEST_");
                steps.push(step(rule.clone(), listed_in(&rule, &text)?, is_portable));
            }
        }
        for run in report.runs.iter().filter(|run| is_script && run.package_id == built.package_id)
        {
            let (old, new) =
                (run.out_dir.with_file_name("output"), run.out_dir.with_file_name("run"));
            let printed = if old.exists() { old } else { new.join("stdout") };
            steps.push(step(printed.clone(), read_by_script(folder, &printed)?, false));
        }
    }
    Ok(steps)
}

/// The compiler writes `NAME.d` beside `libNAME.rlib`. A build script has a folder to itself.
fn rule_of(built: &Artifact) -> Result<PathBuf> {
    let output = built.filenames.first().context("cargo names no file that it has built")?;
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let is_rule = |file: &PathBuf| file.extension() == Some("d".as_ref());
    let rule = if built.is_script() {
        list(&output.with_file_name(""))?.into_iter().find(is_rule)
    } else {
        let names = [stem.strip_prefix("lib").unwrap_or(&stem), &stem];
        names
            .map(|name| output.with_file_name(format!("{name}.d")))
            .into_iter()
            .find(|file| file.exists())
    };
    rule.with_context(|| format!("cannot tell which files {} was built from", shown(output)))
}

/// Reads a rule for `make`, whose first line is the output, a colon, and the files.
fn listed_in(rule: &Path, text: &str) -> Result<BTreeSet<PathBuf>> {
    let (text, root) = (text.replace("\\ ", "\0"), root());
    let files = text.lines().next().and_then(|line| Some(line.split_once(": ")?.1));
    let files = files.with_context(|| format!("{} lists no source", shown(rule)))?;
    Ok(files.split(' ').map(|file| root.join(file.replace('\0', " "))).collect())
}

/// As cargo has it, a build script that names nothing depends on its whole package.
fn read_by_script(folder: &Path, printed: &Path) -> Result<BTreeSet<PathBuf>> {
    let bytes =
        std::fs::read(printed).with_context(|| format!("cannot read {}", shown(printed)))?;
    let text = String::from_utf8_lossy(&bytes).replace("cargo::", "cargo:");
    let named: Vec<&str> =
        text.lines().filter_map(|line| line.trim().strip_prefix("cargo:rerun-if-")).collect();
    let files = named.iter().filter_map(|line| Some(folder.join(line.strip_prefix("changed=")?)));
    Ok(files
        .chain(named.is_empty().then(|| folder.to_owned()))
        .flat_map(|path| under(&path, |_| true))
        .collect())
}

/// Cargo reads these for every build.
pub(crate) fn settings() -> [PathBuf; 3] {
    ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"].map(|file| root().join(file))
}

/// Cargo stops at a broken manifest, whichever crate it belongs to.
pub(crate) fn all_manifests() -> impl Iterator<Item = PathBuf> {
    let crates = [list(&root()), list(&root().join("tools"))].into_iter().flatten().flatten();
    crates.map(|folder| folder.join("Cargo.toml")).filter(|file| file.is_file()).chain(settings())
}
