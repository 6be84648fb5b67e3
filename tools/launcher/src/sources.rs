//! Says which files are a day's source. A build checks these files, `watch` follows them, and a post
//! reads them again. Nothing else decides what counts.
//!
//! - After a good build, the source is every file that the compiler read, and their manifests.
//! - After a failed one, the compiler may not have read them all. So the source is what it was before,
//!   and also whatever the user might save to mend the error.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use store::workspace::{list, root};

use crate::cargo::Remark;

/// These folders in `tools/` go into every day. Users do not edit them, and reading them would slow
/// every run. Any other crate there is the user's.
const YULES_OWN: [&str; 7] = ["cli", "harness", "macros", "output", "stopwatch", "store", "viewer"];

pub(crate) fn of_program(built: &Path) -> BTreeSet<PathBuf> {
    // Cargo lists the files beside the program, as a rule for `make`.
    let rule = fs::read_to_string(built.with_extension("d")).unwrap_or_default();
    let files = rule.split_once(": ").unwrap_or_default().1.trim().replace("\\ ", "\0");
    let (root, files) = (root(), files.split(' ').filter(|file| !file.is_empty()));
    let tools = YULES_OWN.map(|name| root.join("tools").join(name));
    let mut paths: Vec<PathBuf> = files.map(|file| root.join(file.replace('\0', " "))).collect();
    paths.retain(|path| !tools.iter().any(|tool| path.starts_with(tool)));
    let mut folders: Vec<&Path> = paths.iter().filter_map(|path| path.parent()).collect();
    folders.dedup();
    let manifests: Vec<PathBuf> = manifests(folders.into_iter().flat_map(Path::ancestors));
    paths.into_iter().chain(manifests).chain([root.join(".cargo/config.toml")]).collect()
}

/// `before` is what the source was when the build began.
pub(crate) fn of_failure(
    day: &Path,
    before: impl IntoIterator<Item = PathBuf>,
    errors: &[Remark],
) -> BTreeSet<PathBuf> {
    let root = root();
    let mut paths: BTreeSet<PathBuf> = before.into_iter().chain(code_under(day)).collect();
    for Remark { target, message, .. } in errors {
        paths.extend(message.spans.iter().map(|span| root.join(&span.file_name)));
        paths.extend(target.src_path.parent().into_iter().flat_map(code_under));
    }
    // Cargo stops at a broken manifest, whichever crate it belongs to.
    let crates = [list(&root), list(&root.join("tools"))].into_iter().flatten().flatten();
    paths.extend(manifests(crates.chain([root.clone()])));
    paths.extend([day.join("Cargo.toml"), root.join(".cargo/config.toml")]);
    paths
}

fn manifests(folders: impl Iterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    folders.map(|folder| folder.as_ref().join("Cargo.toml")).filter(|file| file.is_file()).collect()
}

/// The Rust files under a folder. The folders count too, since a new file may be the one that is missing.
fn code_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths = vec![folder.to_owned()];
    for path in list(folder).unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || name == "target" {
            continue;
        } else if name.ends_with(".rs") {
            paths.push(path);
        } else if path.is_dir() && !path.is_symlink() {
            paths.extend(code_under(&path));
        }
    }
    paths
}
