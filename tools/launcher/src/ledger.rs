//! Keeps cargo from reusing what it should not. Cargo goes by which file is newer, and we go by bytes.
//!
//! Each of the user's crates has a note of the bytes that its steps last read. The crate is cleaned,
//! and so built from nothing, whenever that note cannot vouch for it:
//!
//! - Someone else has compiled it, or a build of it was killed, which can damage the compiler's cache.
//! - It is a shared crate, and its files have changed. Only a day changes often enough to need its cache.
//! - Cargo has reused a step that was taken with other files, or has taken one while they were being saved.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use store::workspace::{root, shown};

use crate::cargo::{Remark, Report};
use crate::crates::Crates;
use crate::manifest::Package;
use crate::readings::{Digests, Readings, likely_source, modified, named_from};
use crate::snapshot::{Snapshot, is_small};
use crate::sources::{self, Step};

#[derive(Default, Serialize, Deserialize)]
struct Note {
    /// A day's note loses this for as long as cargo runs, so that it is gone if we are killed.
    is_sound: bool,
    /// A day's source at its last build.
    source: BTreeSet<PathBuf>,
    /// For each step's trace: its time, and the files that the step was taken with.
    steps: BTreeMap<PathBuf, (Option<SystemTime>, Digests)>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    folder: PathBuf,
    crates: Crates,
    /// Cargo cleans by name, so two versions of a crate share one note.
    notes: BTreeMap<String, Note>,
    files: Readings,
    /// The crates that no manifest led us to, such as optional ones and those under `[patch]`.
    strays: BTreeSet<PathBuf>,
}

impl Ledger {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Call this before each try of a build. Returns the packages that must be cleaned first.
    pub fn open(&mut self, days: &[Package]) -> Result<Vec<String>> {
        self.crates = Crates::of(days, &self.strays)?;
        self.files.forget();
        self.files.read(sources::settings());
        let (root, mut doubtful) = (root(), Vec::<String>::new());
        for package in self.crates.all() {
            let json = fs::read(self.folder.join(&package.name)).unwrap_or_default();
            let mut note: Note = serde_json::from_slice(&json).unwrap_or_default();
            self.files.read(likely_source(&package.folder, is_small));
            let noted = note.steps.values().flat_map(|(_, files)| files.keys());
            self.files.read(noted.map(|file| root.join(file)));
            self.files.read(note.source.clone());

            let is_day = days.contains(package);
            note.is_sound &= note.steps.iter().all(|(trace, (time, files))| {
                modified(trace) == *time && (is_day || self.files.were(files))
            });
            if !note.is_sound {
                note.steps.clear();
                doubtful.push(package.name.clone());
            }
            note.is_sound &= !is_day;
            self.save(&package.name, &note)?;
            self.notes.insert(package.name.clone(), note);
        }
        // These two have no notes, but must not outlive the `common` that they were built with.
        if doubtful.iter().any(|name| name == "yule-common") {
            doubtful.extend(["yule-harness", "yule-viewer"].map(String::from));
        }
        Ok(doubtful)
    }

    /// Returns each day's source, and whether a clean build of that would have ended the same way.
    pub fn close(&mut self, days: &[Package], report: &Report) -> Result<(Vec<Snapshot>, bool)> {
        let (steps, strays) = (sources::steps(report)?, self.strays.len());
        self.strays
            .extend(steps.iter().map(|step| step.folder.clone()).filter(|at| !self.crates.has(at)));
        let sources: Vec<Snapshot> =
            days.iter().map(|day| self.source(day, &steps, report)).collect();
        self.files.compare(&sources, |file| {
            // A program lists the files of all its crates, so the first step to read a file is its owner.
            let Some(owner) = steps.iter().find(|step| step.files.contains(file)) else {
                // Cargo itself may write this one at every call.
                return file.ends_with("Cargo.lock");
            };
            steps.iter().any(|step| step.is_script && step.folder == owner.folder)
        });
        let mut is_settled = self.strays.len() == strays;
        for (name, mut note) in std::mem::take(&mut self.notes) {
            let versions = || self.crates.all().filter(|package| package.name == name);
            let mut own =
                steps.iter().filter(|step| versions().any(|own| own.folder == step.folder));
            let is_true = own.all(|step| self.vouch(step, &steps, &mut note));
            if versions().all(|package| ended_in_order(report, package, days)) {
                // A step that failed has left a new trace, and cargo will take it again.
                note.steps.retain(|trace, (time, _)| modified(trace) == *time);
                note.is_sound = true;
            }
            note.is_sound &= is_true;
            is_settled &= is_true;
            if let Some(at) = days.iter().position(|day| day.name == name) {
                note.source = sources[at].0.keys().cloned().collect();
            }
            self.save(&name, &note)?;
        }
        Ok((sources, is_settled && self.files.restless().is_none()))
    }

    /// What to call the part of the source that changed during the last try.
    pub fn restless(&self) -> String {
        self.files.restless().map_or("the source".to_owned(), |file| shown(file))
    }

    /// Every file that a day's build read, and the manifests. A failed build may not have read them all,
    /// so then it is also whatever the user might save to mend the error.
    fn source(&self, day: &Package, steps: &[Step], report: &Report) -> Snapshot {
        let folders = self.crates.behind(&day.folder);
        let mut files: Vec<PathBuf> = files_of(&folders, steps).collect();
        files.extend(
            folders.iter().map(|folder| folder.join("Cargo.toml")).chain(sources::settings()),
        );
        if report.program(day).is_err() {
            let spans = report.errors.iter().flat_map(|error| &error.message.spans);
            files.extend(spans.map(|span| root().join(&span.file_name)));
            // A star or a key may write answers, and must not start a build that would clear the screen.
            let nearby = folders.iter().flat_map(|folder| likely_source(folder, |_| true));
            let unread = self.files.paths().chain(nearby);
            let unread = unread.filter(|file| file.extension() != Some("answers".as_ref()));
            files.extend(unread.chain(sources::all_manifests()).chain([day.folder.clone()]));
        }
        Snapshot::of(files)
    }

    /// Whether what cargo now has of this step was made from the files as they were before the build.
    fn vouch(&self, step: &Step, steps: &[Step], note: &mut Note) -> bool {
        let time = modified(&step.trace);
        match note.steps.get(&step.trace) {
            None if step.is_fresh => return false,
            // Cargo does not say whether it has run a build script again, but the trace does.
            Some((then, files)) if step.is_fresh && *then == time => {
                // The note may be of another checkout that shares the target folder.
                let is_noted = |file: &PathBuf| files.contains_key(named_from(&step.base, file));
                return step.files.iter().all(is_noted) && self.files.were(files);
            }
            _ => {}
        }
        // Cargo may miss that a crate which this one needs was compiled anew, so those files count too.
        let mut needed = self.crates.behind(&step.folder);
        needed.retain(|&folder| folder != step.folder && !step.is_script);
        let digests =
            self.files.digests(files_of(&needed, steps).chain(step.files.clone()), &step.base);
        digests.map(|digests| note.steps.insert(step.trace.clone(), (time, digests))).is_some()
    }

    /// A note that is only half written cannot be read, and so counts as missing.
    fn save(&self, name: &str, note: &Note) -> Result<()> {
        let (path, json) = (self.folder.join(name), serde_json::to_vec(note)?);
        let written = fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, json));
        written.with_context(|| format!("cannot write {}", shown(&path)))
    }
}

/// Whether the compiler finished this package, or stopped at an ordinary error in it or in a
/// library. Such an error points at a line, which a crash or a failure to link does not.
fn ended_in_order(report: &Report, package: &Package, days: &[Package]) -> bool {
    let is_day = |folder: Option<&Path>| days.iter().any(|day| folder == Some(&day.folder));
    let stopped_it = |Remark { manifest_path, message }: &Remark| {
        let at = manifest_path.parent();
        !message.spans.is_empty() && (at == Some(&package.folder) || !is_day(at))
    };
    let is_finished = if is_day(Some(&package.folder)) {
        report.program(package).is_ok()
    } else {
        report.status == Some(0) || report.of(package).any(|built| !built.is_script())
    };
    is_finished || report.status.is_some() && report.errors.iter().any(stopped_it)
}

fn files_of(crates: &BTreeSet<&Path>, steps: &[Step]) -> impl Iterator<Item = PathBuf> {
    steps.iter().filter(|step| crates.contains(&*step.folder)).flat_map(|step| step.files.clone())
}
