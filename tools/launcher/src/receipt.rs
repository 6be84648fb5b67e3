//! Skips the second cargo run when nothing has changed, which halves the wait for an answer.
//!
//! A receipt lists each file that a build depended on, with its size and time. The launcher is on
//! the list too: cargo has just brought it up to date, so it changes with the toolchain, the flags
//! and cargo's configuration. In any doubt there is no receipt, and cargo decides.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use base::workspace;
use serde::{Deserialize, Serialize};

type Stamp = (u64, SystemTime);

#[derive(Serialize, Deserialize)]
struct Receipt {
    folder: PathBuf,
    features: Vec<String>,
    program: PathBuf,
    files: Vec<(PathBuf, Stamp)>,
}

/// The program of the package in `folder`, if it is known to be up to date.
pub fn find(folder: &Path, features: &[&str]) -> Option<PathBuf> {
    let receipt: Receipt = serde_json::from_slice(&fs::read(path(folder)?).ok()?).ok()?;
    let unchanged = receipt.files.iter().all(|(file, then)| stamp(file) == Some(*then));
    (unchanged && receipt.folder == folder && receipt.features == features)
        .then_some(receipt.program)
}

/// Notes a build that began at `started` and has succeeded.
pub fn write(folder: &Path, features: &[&str], program: &Path, started: SystemTime) -> Option<()> {
    let mut files: Vec<(PathBuf, Stamp)> = Vec::new();
    for file in sources(folder, program)? {
        // A file saved during the build may not be in it.
        let stamp = stamp(&file).filter(|&(_, modified)| modified < started)?;
        files.push((file, stamp));
    }
    for file in [program.to_owned(), env::current_exe().ok()?] {
        files.push((file.clone(), stamp(&file)?));
    }
    let features = features.iter().map(|&feature| feature.to_owned()).collect();
    let receipt =
        Receipt { folder: folder.to_owned(), features, program: program.to_owned(), files };
    fs::write(path(folder)?, serde_json::to_vec(&receipt).ok()?).ok()
}

/// What cargo lists in the `.d` file beside the program, and the manifests above those files.
fn sources(folder: &Path, program: &Path) -> Option<BTreeSet<PathBuf>> {
    let listing = fs::read_to_string(program.with_extension("d")).ok()?.replace("\\ ", "\0");
    let listed = listing.split_once(": ")?.1.split_whitespace();
    let listed: Vec<PathBuf> = listed.map(|file| file.replace('\0', " ").into()).collect();

    // A build that reads the environment can change with no file changing.
    let reads_environment = |file: &PathBuf| {
        file.ends_with("build.rs")
            || file.starts_with(folder)
                && fs::read_to_string(file).is_ok_and(|source| source.contains("env!"))
    };
    if listed.iter().any(reads_environment) {
        return None;
    }
    let manifests =
        listed.iter().flat_map(|file| file.ancestors()).map(|above| above.join("Cargo.toml"));
    let mut sources: BTreeSet<PathBuf> = manifests.filter(|manifest| manifest.is_file()).collect();
    // A folder's own time shows a file added to it.
    sources.extend([workspace::root().join("Cargo.lock"), folder.to_owned()]);
    sources.extend(listed);
    Some(sources)
}

fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Beside the launcher, so that `cargo clean` removes it.
fn path(folder: &Path) -> Option<PathBuf> {
    Some(
        env::current_exe()
            .ok()?
            .with_file_name(format!(".{}.receipt", folder.file_name()?.display())),
    )
}
