//! Finds the user's crates that some days are built from, before any build. Asking cargo would cost
//! every edit a tenth of a second.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use store::text;
use store::workspace::root;

use crate::manifest::{Package, Toml, tidy};
use crate::sources::yules_own;

/// Each crate, with the folders of those that it names.
#[derive(Default)]
pub(crate) struct Crates(BTreeMap<PathBuf, (Package, Vec<PathBuf>)>);

impl Crates {
    /// Each day counts as needing `common`, as its harness does, and the `strays` too.
    pub fn of(days: &[Package], strays: &BTreeSet<PathBuf>) -> Result<Self> {
        let (root, is_yules, mut crates) = (root(), yules_own(), Self::default());
        let manifest = text::read_file(&root.join("Cargo.toml"))?;
        let workspace = Toml::parse(&manifest);
        let inherited =
            |name: &str| workspace.as_ref()?.string(&format!("workspace.dependencies.{name}.path"));
        let mut waiting: Vec<Package> = days.to_vec();
        while let Some(package) = waiting.pop() {
            let folder = |(name, path): &(String, Option<PathBuf>)| {
                path.clone().or_else(|| Some(tidy(&root.join(inherited(name)?))))
            };
            let mut needs: Vec<PathBuf> = package.needs.iter().filter_map(folder).collect();
            if days.contains(&package) {
                needs.extend(strays.iter().cloned().chain([root.join("common")]));
            }
            // Cargo has the better message for a manifest that cannot be read.
            let new = needs.iter().filter(|folder| !is_yules(folder) && !crates.has(folder));
            waiting.extend(new.filter_map(|folder| Package::read(folder).ok()));
            crates.0.insert(package.folder.clone(), (package, needs));
        }
        Ok(crates)
    }

    pub fn has(&self, folder: &Path) -> bool {
        self.0.contains_key(folder)
    }

    pub fn all(&self) -> impl Iterator<Item = &Package> {
        self.0.values().map(|(package, _)| package)
    }

    /// This folder, and those of all the crates that go into it.
    pub fn behind<'a>(&'a self, folder: &'a Path) -> BTreeSet<&'a Path> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![folder]);
        while let Some(folder) = waiting.pop() {
            if let Some((_, needs)) = self.0.get(folder).filter(|_| found.insert(folder)) {
                waiting.extend(needs.iter().map(PathBuf::as_path));
            }
        }
        found
    }
}
