//! Real builds, killed while the compiler writes its incremental cache.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use crate::checkout::{Checkout, DAY, Run};

fn save(checkout: &Checkout, line: &str) {
    checkout.write_day(&format!(
        "#[allow(unused_mut)] #[aoc(day7, part1)] fn part1(input: &str) -> u64 {{
            let mut numbers: Vec<u64> = input.lines().map(|line| line.parse().unwrap()).collect();
            {line}
            numbers.iter().sum()
        }}"
    ));
}

const DROP_TWINS: &str = "numbers.sort(); numbers.dedup();";

fn inside(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Every file under a folder.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    inside(folder).flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// A crate's incremental caches, in the folder of one profile.
pub fn caches(profile: &Path, name: &str) -> Vec<PathBuf> {
    let caches = inside(&profile.join("incremental"));
    caches.filter(|cache| cache.file_name().unwrap().to_str().unwrap().starts_with(name)).collect()
}

/// Kills a command soon after it has written to a crate's cached code, or once it `is_stuck`. A build
/// links the old code into its own folder, and then writes through those links. Returns whether the
/// command was still running.
pub fn kill_while_caching(
    mut command: Command,
    caches: &[PathBuf],
    pause: u64,
    is_stuck: impl Fn() -> bool,
) -> bool {
    let cached = || -> BTreeSet<(u64, i64, i64)> {
        let files = caches.iter().flat_map(|cache| files(cache));
        let code =
            files.filter(|file| file.extension().is_some_and(|end| end == "bc" || end == "o"));
        let stamp = |file: fs::Metadata| (file.ino(), file.mtime(), file.mtime_nsec());
        code.filter_map(|file| file.metadata().ok()).map(stamp).collect()
    };
    let before = cached();
    let mut build =
        command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while cached().is_subset(&before) && !is_stuck() && build.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_millis(pause));
    let _ = killpg(Pid::from_raw(build.id() as i32), Signal::SIGKILL);
    build.wait().unwrap().code().is_none()
}

/// `cargo aoc` has its own defence, which `sequences.rs` tests.
#[test]
fn an_edit_that_was_undone_never_runs_in_the_days_tests() {
    let checkout = Checkout::with_day("");
    checkout.write_example("example", "10\n20\n30\n30", "part1: 60");
    let test = || {
        let mut cargo = checkout.command(&format!("test -p {DAY} --test example"));
        cargo.env("CARGO_INCREMENTAL", "1");
        cargo
    };
    save(&checkout, DROP_TWINS);
    Run::of(&mut test(), 0);
    for pause in [2, 20] {
        save(&checkout, "");
        let caches = caches(&checkout.root.join("target/debug"), "day07");
        let was_killed = kill_while_caching(test(), &caches, pause, || false);
        assert!(was_killed, "the build never wrote to its cache");
        save(&checkout, DROP_TWINS);
        Run::of(&mut test(), 0).prints("1 passed");
    }
}
