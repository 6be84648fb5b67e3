//! Looks after the files that an update does not know of, such as those that git ignores.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use output::note;
use store::files;
use store::workspace::{list, root, shown};

use super::merge::Merge;

/// What is left of a crate that Yule has removed is moved into this folder.
const LEFTOVERS: &str = ".yule-leftovers";

/// Fails if any file is in the way. Otherwise returns the folders of the crates that will be removed.
pub fn check(merge: &Merge) -> Result<Vec<PathBuf>> {
    let root = root();
    let is_replaced = |file: &PathBuf| {
        let mut tracked = merge.changes.keys().filter(|path| merge.ours.contains_key(*path));
        tracked.any(|path| root.join(path) == *file)
    };
    let (mut in_the_way, mut removed_crates): (Vec<PathBuf>, Vec<PathBuf>) =
        (Vec::new(), Vec::new());
    for (path, blob) in &merge.changes {
        let path = Path::new(path);
        if blob.is_some() {
            let above = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
            let places = above.map(|folder| root.join(folder)).filter(|folder| !is_folder(folder));
            in_the_way.extend(places.chain([root.join(path)]).flat_map(files_at));
        } else if let Some(folder) = path.parent().filter(|_| path.ends_with("Cargo.toml")) {
            // Cargo takes any folder that `members` matches for a crate, and stops if it is none.
            if folder.parent() == Some(Path::new("tools"))
                || folder.to_string_lossy().starts_with("day")
            {
                let own = merge.ours.keys().filter(|own| Path::new(own).starts_with(folder));
                let kept = own.filter(|own| merge.changes.get(*own) != Some(&None));
                let kept: Vec<String> = kept.map(|own| format!("\n  {own}")).collect();
                ensure!(
                    kept.is_empty(),
                    "Yule has removed {}, where you have changes of your own. Move or undo them, and commit:{}",
                    folder.display(),
                    kept.concat()
                );
                removed_crates.push(folder.to_owned());
            }
        }
    }
    in_the_way.retain(|file| !is_replaced(file));
    in_the_way.dedup();
    let names: String = in_the_way.iter().map(|file| format!("\n  {}", shown(file))).collect();
    ensure!(
        names.is_empty(),
        "nothing has changed, as Yule's files would replace these. Move them aside:{names}"
    );
    Ok(removed_crates)
}

/// Git has removed all of these folders, unless they hold files that it does not track.
pub fn move_aside(folders: &[PathBuf], version: &str) -> Result<()> {
    for folder in folders.iter().filter(|folder| root().join(folder).exists()) {
        let leftovers = root().join(LEFTOVERS);
        files::replace(&leftovers.join(".gitignore"), "*\n")?;
        let place =
            tempfile::Builder::new().prefix(&format!("{version}-")).tempdir_in(leftovers)?.keep();
        let place = place.join(folder.file_name().unwrap_or_default());
        fs::rename(root().join(folder), &place)
            .with_context(|| format!("cannot move {}", folder.display()))?;
        note(format_args!(
            "note: Yule has removed {}. Your files there are now in {}",
            folder.display(),
            shown(&place)
        ));
    }
    Ok(())
}

fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
}

/// The file or link at this path, or all those in this folder.
fn files_at(path: PathBuf) -> Vec<PathBuf> {
    match list(&path) {
        Ok(inside) if is_folder(&path) => inside.into_iter().flat_map(files_at).collect(),
        _ => Vec::from_iter(path.symlink_metadata().is_ok().then_some(path)),
    }
}
