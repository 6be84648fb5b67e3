//! Writes that either finish or leave no trace.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::Failure;

/// A file being written beside its destination. Dropping it unfinished removes it.
pub struct Draft {
    pub file: File,
    path: PathBuf,
    destination: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Usual,
    OwnerOnly,
}

impl Draft {
    pub fn new(destination: &Path, readers: Readers) -> io::Result<Self> {
        // Writing through a link keeps the link.
        let destination = fs::canonicalize(destination).unwrap_or_else(|_| destination.to_owned());
        let existing = fs::metadata(&destination).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if readers == Readers::OwnerOnly {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let path = destination.with_file_name(format!(
            ".draft-{}-{}",
            std::process::id(),
            crate::puzzle::now()
        ));
        let draft = Self { file: options.open(&path)?, path, destination };
        if let (Some(existing), Readers::Usual) = (existing, readers) {
            draft.file.set_permissions(existing.permissions())?;
        }
        Ok(draft)
    }

    /// Takes the destination's place.
    pub fn replace(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, &self.destination)
    }

    /// Becomes the destination, unless that exists.
    fn create(self) -> io::Result<()> {
        self.file.sync_all()?;
        match fs::hard_link(&self.path, &self.destination) {
            // Some file systems have no links, and there a look first must do.
            Err(error)
                if error.kind() != ErrorKind::AlreadyExists && !self.destination.exists() =>
            {
                self.replace()
            }
            linked => linked,
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Writes a file and its folders, in place of any that is there.
pub fn replace(path: &Path, contents: &[u8], readers: Readers) -> Result<(), Failure> {
    drafted(path, contents, readers)
        .and_then(Draft::replace)
        .map_err(Failure::cannot("write", path))
}

/// Writes a file and its folders, and fails if the file is there.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    drafted(path, contents, Readers::Usual)
        .and_then(Draft::create)
        .map_err(Failure::cannot("write", path))
}

fn drafted(path: &Path, contents: &[u8], readers: Readers) -> io::Result<Draft> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut draft = Draft::new(path, readers)?;
    draft.file.write_all(contents)?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_replacement_changes_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        create(&path, b"first").unwrap();
        assert!(create(&path, b"second").is_err());
        drop(drafted(&path, b"third", Readers::Usual).unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"first");

        replace(&path, b"fourth", Readers::Usual).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"fourth");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
