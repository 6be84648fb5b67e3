//! Gives a built program a path where the next build will not replace it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::files;
use store::workspace::shown;

/// Links a program into `yule/KIND` beside it. Only another build of that kind replaces it there.
pub fn set_aside(built: &Path, kind: &str) -> Result<PathBuf> {
    let folder = built.with_file_name("yule").join(kind);
    // On Windows the symbols are in a file of their own, which a debugger looks for beside the program.
    let name = built.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
    let symbols = built.with_file_name(name + ".pdb");
    if symbols.exists() {
        link(&symbols, &folder).with_context(|| format!("cannot copy {}", shown(&symbols)))?;
    }
    link(built, &folder).with_context(|| format!("cannot copy {}", shown(built)))
}

/// Finds a kind that no other process is using, and returns it with the lock that keeps it ours.
/// A program set aside there stays the same however often it is run, whatever is saved meanwhile.
pub fn reserve(built: &Path) -> Result<(String, File)> {
    let mut number: u32 = 0;
    loop {
        let kind = format!("running/{number}");
        if let Some(lock) = files::try_lock(&built.with_file_name("yule").join(&kind).join("lock"))?
        {
            return Ok((kind, lock));
        }
        number += 1;
    }
}

fn link(built: &Path, folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join(built.file_name().unwrap_or_default());
    put(built, &path, folder).map(|()| path)
}

/// On Windows the launcher runs for as long as `watch` does, and cargo cannot remove a program that
/// is running. So this leaves cargo a copy under each of the launcher's names.
#[cfg(any(windows, test))]
pub fn step_aside(launcher: &Path) {
    let scratch = launcher.with_file_name("yule").join("launcher");
    // The second name is in `deps`, or from cargo 1.100 in a folder for each build of the launcher.
    let builds = store::workspace::list(&launcher.with_file_name("build").join("yule-launcher"));
    let outs = builds.into_iter().flatten().map(|build| build.join("out"));
    let folders = outs.chain([launcher.with_file_name("deps")]);
    for name in folders.map(|at| at.join("yule_launcher.exe")).chain([launcher.to_owned()]) {
        if name.exists() && launcher.ends_with("yule-launcher.exe") {
            let _ = put(&name, &name, &scratch);
        }
    }
}

/// Makes `path` hold what `built` holds. The scratch folders for that go in `folder`.
fn put(built: &Path, path: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for old in fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_dir()) {
        let _ = fs::remove_dir_all(old.path());
    }
    let scratch = tempfile::tempdir_in(folder)?;
    let draft = scratch.path().join("new");
    // macOS now and then kills a program that is run through a fresh hard link. On Windows, running one
    // would keep the linker from writing cargo's own file.
    if cfg!(any(windows, target_os = "macos"))
        || built == path
        || fs::hard_link(built, &draft).is_err()
    {
        fs::copy(built, &draft)?;
    }
    // Windows can move a program that is running, but cannot replace or remove it. A later call does that.
    if cfg!(windows) && path.exists() {
        fs::rename(path, scratch.path().join("old"))?;
    }
    fs::rename(draft, path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_takes_its_symbols_along_and_outlasts_the_next_build() {
        let folder = tempfile::tempdir().unwrap();
        let built = folder.path().join("day01-a.exe");
        fs::write(&built, "first")
            .and(fs::write(folder.path().join("day01_a.pdb"), "symbols"))
            .unwrap();
        let (kind, _lock) = reserve(&built).unwrap();
        let first = set_aside(&built, &kind).unwrap();

        fs::remove_file(&built).and(fs::write(&built, "second")).unwrap();
        let second = set_aside(&built, &reserve(&built).unwrap().0).unwrap();
        let files = [first.with_file_name("day01_a.pdb"), first, second];
        assert_eq!(
            files.map(|file| fs::read_to_string(file).unwrap()),
            ["symbols", "first", "second"]
        );
    }

    #[test]
    fn a_new_program_of_the_same_size_and_time_is_not_taken_for_the_old() {
        let folder = tempfile::tempdir().unwrap();
        let built = folder.path().join("day01-a");
        for text in ["old", "new"] {
            let _ = fs::remove_file(&built);
            fs::write(&built, text).unwrap();
            let file = File::options().write(true).open(&built).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
            assert_eq!(fs::read_to_string(set_aside(&built, "solve").unwrap()).unwrap(), text);
        }
    }

    #[test]
    fn the_launcher_steps_aside_in_each_of_cargos_layouts() {
        for second in [None, Some("deps"), Some("build/yule-launcher/0123abcd/out")] {
            let folder = tempfile::tempdir().unwrap();
            let running = folder.path().join("running");
            fs::write(&running, "old").unwrap();
            let mut names = vec![folder.path().join("yule-launcher.exe")];
            names.extend(second.map(|at| folder.path().join(at).join("yule_launcher.exe")));
            for name in &names {
                fs::create_dir_all(name.parent().unwrap()).unwrap();
                fs::hard_link(&running, name).unwrap();
            }
            step_aside(&names[0]);
            names.iter().for_each(|name| fs::write(name, "new").unwrap());
            assert_eq!(fs::read_to_string(running).unwrap(), "old", "{second:?}");
        }
    }
}
