//! Decides which of Yule's changes must not reach the user's repository.

use std::path::Path;

use yule_launcher::days;

use super::git::Tree;

/// Yule's files at the last update, and the user's files now.
pub struct Owners<'a> {
    pub base: &'a Tree,
    pub ours: &'a Tree,
}

impl Owners<'_> {
    pub fn is_users(&self, path: &str) -> bool {
        self.is_deleted(path) || self.is_taken_over(path)
    }

    /// Whether the user has deleted this file, or a folder that it lies in.
    fn is_deleted(&self, path: &str) -> bool {
        let mut places = Path::new(path).ancestors().filter_map(Path::to_str);
        places
            .any(|place| !under(self.base, place).is_empty() && under(self.ours, place).is_empty())
    }

    /// The README, the lock file, a day or an input follows Yule only until the user changes it.
    fn is_taken_over(&self, path: &str) -> bool {
        let is_changed = |place: &str| under(self.base, place) != under(self.ours, place);
        match days::number_of(top(path)) {
            Some(_) if !under(self.base, top(path)).is_empty() => is_changed(top(path)),
            // A new folder of Yule's comes only if the user has left that day's number alone.
            Some(day) => {
                let mut tops = self.base.keys().chain(self.ours.keys()).map(|path| top(path));
                tops.any(|folder| days::number_of(folder) == Some(day) && is_changed(folder))
            }
            None => ["README.md", "Cargo.lock", "inputs"].contains(&top(path)) && is_changed(path),
        }
    }
}

/// Whether a file that is moved stays within one day, or within one other folder of the root.
pub fn is_same_area(one: &str, other: &str) -> bool {
    let day = days::number_of(top(one));
    top(one) == top(other) || day.is_some() && day == days::number_of(top(other))
}

pub fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// The file at this path, or the files in this folder.
fn under(tree: &Tree, place: &str) -> Tree {
    let near = tree.range(place.to_owned()..).take_while(|(path, _)| path.starts_with(place));
    let inside = near.filter(|(path, _)| Path::new(path).starts_with(place));
    inside.map(|(path, blob)| (path.clone(), blob.clone())).collect()
}
