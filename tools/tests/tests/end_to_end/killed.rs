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

/// The tests may run with incremental builds turned off, which a user's builds do not.
fn cargo(checkout: &Checkout, line: &str) -> Command {
    let mut cargo = checkout.command(line);
    cargo.env_remove("CARGO_INCREMENTAL");
    cargo
}

fn inside(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn caches(checkout: &Checkout) -> impl Iterator<Item = PathBuf> {
    let profiles = inside(&checkout.root.join("target"));
    let caches = profiles.flat_map(|profile| inside(&profile.join("incremental")));
    caches.filter(|cache| cache.file_name().unwrap().as_encoded_bytes().starts_with(b"day07"))
}

/// A build links the old code into its own folder, and then writes through those links.
fn cached_code(checkout: &Checkout) -> BTreeSet<(u64, i64, i64)> {
    let files = caches(checkout).flat_map(|cache| inside(&cache)).flat_map(|build| inside(&build));
    let code = files.filter(|file| file.extension().is_some_and(|end| end == "bc" || end == "o"));
    let stamp = |file: fs::Metadata| (file.ino(), file.mtime(), file.mtime_nsec());
    code.filter_map(|file| file.metadata().ok()).map(stamp).collect()
}

/// Kills a build of an edit, undoes the edit, and runs the same command again.
fn kill_and_undo(checkout: &Checkout, line: &str, signal: Signal, pause: u64) -> Run {
    save(checkout, "");
    let (before, mut build) = (cached_code(checkout), cargo(checkout, line));
    let mut build =
        build.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while cached_code(checkout).is_subset(&before) && build.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    std::thread::sleep(Duration::from_millis(pause));
    let _ = killpg(Pid::from_raw(build.id() as i32), signal);
    build.wait().unwrap();
    save(checkout, DROP_TWINS);
    Run::of(&mut cargo(checkout, line), 0)
}

fn built_once(line: &str) -> Checkout {
    let checkout = Checkout::with_day("");
    checkout.write_example("example", "10\n20\n30\n30", "part1: 60");
    save(&checkout, DROP_TWINS);
    Run::of(&mut cargo(&checkout, line), 0);
    checkout
}

#[test]
fn an_edit_that_was_undone_never_runs() {
    let checkout = built_once("advent");
    for (signal, pause) in [(Signal::SIGKILL, 2), (Signal::SIGINT, 10), (Signal::SIGKILL, 30)] {
        assert_eq!(kill_and_undo(&checkout, "advent", signal, pause).answers(), ["60"]);
    }
}

#[test]
fn nor_does_it_run_in_the_days_tests() {
    let line = format!("test -p {DAY} --test example");
    let checkout = built_once(&line);
    for pause in [2, 20] {
        kill_and_undo(&checkout, &line, Signal::SIGKILL, pause).prints("1 passed");
    }
}

#[test]
fn a_compile_error_costs_no_cache_but_one_that_we_have_no_note_of_goes() {
    let checkout = built_once("advent");
    let cache =
        caches(&checkout).find(|cache| cache.starts_with(checkout.root.join("target/release")));
    let marker = cache.unwrap().join("marker");
    fs::write(&marker, "").unwrap();
    for (line, status) in [("oops", 1), (DROP_TWINS, 0)] {
        save(&checkout, line);
        Run::of(&mut cargo(&checkout, "advent"), status);
    }
    assert!(marker.exists());

    fs::remove_dir_all(checkout.root.join("target/yule-sources")).unwrap();
    assert_eq!(Run::of(&mut cargo(&checkout, "advent"), 0).answers(), ["60"]);
    assert!(!marker.exists());
}
