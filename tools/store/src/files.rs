//! Writes that either finish or leave no trace, and the locks that keep writers apart.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{self, Path};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir};

use crate::text;
use crate::workspace::{checkout_around, shown};

/// A file that is still being written has this prefix. Git ignores it, because a program that is
/// killed may leave one behind.
pub const DRAFT: &str = ".draft-";

/// Writes a file and its folders, in place of any that is there.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write(path, contents.as_ref(), false).with_context(|| cannot_write(path))
}

/// Like `replace`, but only its owner can read the file.
pub fn replace_secret(path: &Path, contents: &str) -> Result<()> {
    write(path, contents.as_bytes(), true).with_context(|| cannot_write(path))
}

/// Fails now if these contents could not be written later.
pub fn rehearse(path: &Path, contents: &str) -> Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    draft(path, contents.as_bytes(), false).map(drop).with_context(|| cannot_write(path))
}

/// Reads, changes and writes a text file, with no other writer in between. A missing file starts
/// empty, and an unchanged one is left alone.
pub fn edit(path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
    let _lock = lock_for(path)?;
    let old = text::read_if_there(path)?;
    let new = change(&old)?;
    if new == old {
        return Ok(());
    }
    replace(path, text::saved_like(&fs::read(path).unwrap_or_default(), &new))
}

/// A temporary folder that only its owner can enter, since it stays behind if we are killed.
pub fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("yule-").tempdir()
}

/// Takes the lock for changing this file. In a checkout, that lock is under `target`. If it were in
/// a day's folder, `git rm` would leave that folder behind, and cargo would then refuse to run.
pub fn lock_for(path: &Path) -> Result<File> {
    match checkout_around(&path::absolute(path)?) {
        Some(checkout) => lock(&checkout.join("target/yule-files.lock")),
        None => lock(&path.with_file_name(".yule.lock")),
    }
}

/// Waits for a lock, and holds it until the file is dropped or the process dies.
pub fn lock(path: &Path) -> Result<File> {
    lock_or_say(path, || ())
}

/// Like `lock`, but first calls `say` if it has to wait.
pub fn lock_or_say(path: &Path, say: impl FnOnce()) -> Result<File> {
    if let Some(file) = try_lock(path)? {
        return Ok(file);
    }
    say();
    open_lock(path).and_then(|file| file.lock().map(|()| file)).with_context(|| cannot_write(path))
}

/// Takes a lock, unless another process holds it.
pub fn try_lock(path: &Path) -> Result<Option<File>> {
    let file = open_lock(path).with_context(|| cannot_write(path))?;
    Ok((!is_held(&file.try_lock())).then_some(file))
}

/// Some network mounts have no locks. There we go on without one, as cargo does.
fn is_held(attempt: &Result<(), TryLockError>) -> bool {
    matches!(attempt, Err(TryLockError::WouldBlock))
}

fn open_lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().create(true).truncate(false).write(true).open(path)
}

fn write(path: &Path, contents: &[u8], is_secret: bool) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Writing through a link keeps the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // On Windows, tempfile's `persist` fails while the file is open for reading, and this does not.
    let (_, draft) = draft(&path, contents, is_secret)?.keep()?;
    fs::rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn draft(path: &Path, contents: &[u8], is_secret: bool) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if is_secret {
        0o600
    } else {
        0o666
    }));
    let mut draft = builder.prefix(DRAFT).tempfile_in(path::absolute(path)?.with_file_name(""))?;
    if let Some(existing) = existing.filter(|_| !is_secret) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_with_no_locks_keeps_no_one_waiting() {
        assert!(!is_held(&Err(TryLockError::Error(io::ErrorKind::Unsupported.into()))));
        assert!(is_held(&Err(TryLockError::WouldBlock)));
    }

    #[test]
    fn a_file_that_is_being_read_can_be_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, "old").unwrap();
        let _reader = File::open(&path).unwrap();
        replace(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn edits_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        std::thread::scope(|scope| {
            for _ in 0..20 {
                scope.spawn(|| edit(&path, |old| Ok(format!("{old}x"))).unwrap());
            }
        });
        assert!(edit(&path, |_| anyhow::bail!("no")).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "x".repeat(20));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "the file and its lock");
    }
}
