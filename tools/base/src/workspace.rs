//! Where things are kept.

use std::env;
use std::path::{Component, Path, PathBuf};

use crate::puzzle::Puzzle;

/// The checkout that the user stands in, or else the current folder.
pub fn root() -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    here.ancestors()
        .find(|folder| folder.join("tools/harness/Cargo.toml").is_file())
        .unwrap_or(&here)
        .to_owned()
}

/// One of a puzzle's files in `inputs/`, such as `day07.txt` for the ending `.txt`.
pub fn file(Puzzle { year, day }: Puzzle, ending: &str) -> PathBuf {
    root().join("inputs").join(year.to_string()).join(format!("day{day:02}{ending}"))
}

/// The user's own input, here or where cargo-aoc keeps it.
pub fn own_input(puzzle: Puzzle) -> Option<PathBuf> {
    let cargo_aoc = root().join(format!("input/{}/day{}.txt", puzzle.year, puzzle.day));
    // A broken link counts, so that it is reported and not passed over.
    [file(puzzle, ".txt"), cargo_aoc].into_iter().find(|path| path.symlink_metadata().is_ok())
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
