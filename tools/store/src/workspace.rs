//! Where things are kept.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::calendar::Puzzle;

/// The folder that new days are copied from.
pub const TEMPLATE: &str = "day-template";

/// A folder that has this file is the root of a checkout.
pub const LANDMARK: &str = "tools/harness/Cargo.toml";

/// The checkout that the user stands in, or else the current folder.
pub fn root() -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    checkout_around(&here).unwrap_or(&here).to_owned()
}

pub fn checkout_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(LANDMARK).is_file())
}

/// Where a year's inputs, pages and records go. Git ignores it.
pub fn year_folder(year: u32) -> PathBuf {
    root().join("inputs").join(year.to_string())
}

/// One of a puzzle's files there, such as `day07.txt` for the ending `.txt`.
pub fn file(Puzzle { year, day }: Puzzle, ending: &str) -> PathBuf {
    year_folder(year).join(format!("day{day:02}{ending}"))
}

/// What a folder holds, in order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read {}", shown(folder)))?;
    paths.sort();
    Ok(paths)
}

/// A path for a message: relative to where the user stands, if it is in the checkout.
pub fn shown(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let mut relative = PathBuf::new();
    if path.starts_with(root()) {
        for folder in here.ancestors() {
            if let Ok(rest) = path.strip_prefix(folder) {
                return relative.join(rest).display().to_string();
            }
            relative.push(Component::ParentDir);
        }
    }
    path.display().to_string()
}
