//! Seeded sequences of saves, failures and kills, with the real cargo. After each step the answer must
//! be right, and nothing may have been compiled without need. `YULE_SEQUENCES=N` plays N long ones.

mod layout;

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use fastrand::Rng;

use crate::checkout::{DAY, Run};
use crate::killed::{caches, files, kill_while_caching};
use crate::processes::Running;
use layout::{Layout, number};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Save,
    Undo,
    MoveBack,
    Future,
    Fail,
    SaveMeanwhile,
    UndoMeanwhile,
    Kill,
    PlainBuild,
    Watch,
    OtherCheckout,
    Update,
}
use Step::*;

const STEPS: [Step; 12] = [
    Save,
    Undo,
    MoveBack,
    Future,
    Fail,
    SaveMeanwhile,
    UndoMeanwhile,
    Kill,
    PlainBuild,
    Watch,
    OtherCheckout,
    Update,
];
const CONFIGS: [&[&str]; 6] = [
    &[],
    &["target"],
    &["incremental"],
    &["build-dir"],
    &["CI"],
    &["target", "incremental", "build-dir"],
];
const SOLVE: &str = "advent -d 7 -y 2023";
const LIBRARY: &str = "day07_camel_cards";
// These are places in `Layout::sources`.
const MODULE: usize = 1;
const SCRIPTS_FILE: usize = 5;
const SLEIGH: usize = 6;
const ELF: usize = 8;
const COMMON: usize = 9;

#[test]
fn every_step_gives_the_answer_of_a_clean_build() {
    let files = [MODULE, 2, SCRIPTS_FILE, 0, COMMON, 3, 2, MODULE, 7, SCRIPTS_FILE, MODULE, 0];
    play(0, &[], STEPS.into_iter().zip(files).chain([(MoveBack, ELF), (Future, ELF)]));
}

#[test]
fn so_it_does_however_cargo_is_configured() {
    play(
        7,
        CONFIGS[5],
        [
            (Save, MODULE),
            (Kill, MODULE),
            (Kill, SLEIGH),
            (MoveBack, 4),
            (PlainBuild, SLEIGH),
            (OtherCheckout, COMMON),
        ],
    );
}

#[test]
fn so_it_does_in_an_order_that_no_one_chose() {
    play(3, &[], shuffled(3).take(5));
}

#[test]
#[ignore = "takes minutes"]
fn long_sequences() {
    let count = std::env::var("YULE_SEQUENCES").map_or(6, |count| count.parse().unwrap());
    for seed in 0..count {
        play(seed, CONFIGS[seed as usize % CONFIGS.len()], shuffled(seed));
    }
}

fn shuffled(seed: u64) -> impl Iterator<Item = (Step, usize)> {
    let (mut random, mut steps) = (Rng::with_seed(seed), STEPS.repeat(3));
    random.shuffle(&mut steps);
    steps.into_iter().map(move |step| (step, random.usize(..=COMMON)))
}

fn play(seed: u64, config: &[&str], steps: impl IntoIterator<Item = (Step, usize)>) {
    let mut random = Rng::with_seed(seed);
    let mut day = Layout::new(seed, &mut random, config);
    println!("seed {seed} with {config:?}: a save during the first build");
    save_meanwhile(&mut day, "after", LIBRARY, MODULE, number(&mut random));
    assert_once(&solve(&day), "yule_common");
    for (step, file) in steps {
        println!("seed {seed} with {config:?}: {step:?} {}", day.sources[file].path);
        take(&mut day, step, file, number(&mut random));
        let mut compiled = solve(&day);
        if file != COMMON {
            assert!(!compiled.contains(&"yule_common".into()), "{compiled:?}");
        } else if !matches!(step, Save | MoveBack | Fail) {
            continue;
        }
        compiled.retain(|name| name == "yule_common" || name == "yule_harness");
        assert!(compiled.len() <= 2, "{compiled:?}");
    }
    let all = Run::of(&mut day.cargo("advent --all -y 2023"), day.has_broken_neighbour.into());
    assert_eq!(all.answers(), [day.answer()]);
    assert!(!solve(&day).iter().any(|name| name == "yule_common" || name == "sleigh"));
    assert_eq!(solve(&day), [""; 0], "nothing has changed");
}

/// Returns what has been compiled since the last call.
fn solve(day: &Layout) -> Vec<String> {
    assert_eq!(Run::of(&mut day.cargo(SOLVE), 0).never_says("oops").answers(), [day.answer()]);
    day.compiled()
}

fn assert_once(compiled: &[String], name: &str) {
    assert_eq!(compiled.iter().filter(|own| *own == name).count(), 1, "{compiled:?}");
}

fn take(day: &mut Layout, step: Step, file: usize, new: u64) {
    let (old, reader) = (day.sources[file].number, day.sources[file].reader);
    let path = day.checkout.root.join(&day.sources[file].path);
    let old_time = modified(&path);
    match step {
        Save => {
            let marks = mark_caches(day, LIBRARY);
            day.save(file, new);
            assert_once(&solve(day), LIBRARY);
            assert!(marks.iter().all(|mark| mark.exists()), "the day was cleaned without need");
        }
        Undo => {
            day.save(file, new);
            solve(day);
            day.save(file, old);
        }
        MoveBack => {
            day.save(file, new);
            set_time(&path, old_time);
        }
        Future => {
            let mut ahead = files(&day.checkout.root.join("target"));
            let crates = [reader, if file == ELF { "sleigh" } else { reader }];
            ahead.retain(|file| {
                crates.iter().any(|name| file.to_str().unwrap().replace('-', "_").contains(name))
            });
            // A clock that is set back leaves the notes true of these.
            ahead.retain(|file| file.extension() != Some("d".as_ref()));
            let own = day.sources.iter().filter(|source| source.reader == reader);
            ahead.extend(own.map(|source| day.checkout.root.join(&source.path)));
            let times: Vec<SystemTime> = ahead.iter().map(|file| modified(file)).collect();
            let later = |time: &SystemTime| *time + Duration::from_secs(600);
            ahead.iter().zip(&times).for_each(|(file, time)| set_time(file, later(time)));
            day.save(file, new);
            if file == ELF {
                // Once another day has had the elf compiled, cargo misses that the sleigh is out of date.
                Run::of(&mut day.cargo("advent -d 1"), 0);
            }
            solve(day);
            // Other tests use this copy too.
            for (file, time) in ahead.iter().zip(&times) {
                if file.exists() && modified(file) == later(time) {
                    set_time(file, *time);
                }
            }
        }
        Fail => {
            let (module, marks) = (day.sources[MODULE].number, mark_caches(day, LIBRARY));
            day.save(file, new);
            day.checkout
                .write(&day.sources[MODULE].path, "pub fn get() -> u64 { 0_u64.missing() }");
            Run::of(&mut day.cargo(SOLVE), 1).says("`missing`").says("does not build");
            day.save(MODULE, module);
            assert!(marks.iter().all(|mark| mark.exists()), "the day was cleaned without need");
        }
        SaveMeanwhile => {
            day.save(file, new);
            save_meanwhile(day, "after", reader, file, new + 1);
        }
        UndoMeanwhile => {
            day.save(file, new);
            save_meanwhile(day, "before", reader, file, old);
            save_meanwhile(day, "after", reader, file, new);
        }
        Kill => {
            if file == MODULE {
                take(day, Fail, file, old);
            }
            let (marks, stuck) = (mark_caches(day, reader), day.checkout.root.join("hooks/stuck"));
            day.save(file, new);
            let hook = format!("touch '{}'; sleep 600", stuck.display());
            day.checkout.write(&format!("hooks/after-{reader}"), hook);
            let caches = caches(&day.profile, reader);
            assert!(kill_while_caching(day.cargo(SOLVE), &caches, new % 30, || stuck.exists()));
            let _ = fs::remove_file(stuck);
            let _ = fs::remove_file(day.checkout.root.join(format!("hooks/after-{reader}")));
            day.save(file, old);
            solve(day);
            let is_left = marks.iter().any(|mark| mark.exists());
            assert!(!is_left, "a cache outlived a killed build");
        }
        PlainBuild => {
            day.save(file, new);
            Run::of(&mut day.cargo(&format!("build --release -p {DAY} --bin {DAY}")), 0);
            day.save(file, old);
            set_time(&path, old_time);
        }
        Watch => {
            let watch = Running::start(day.cargo("advent watch -d 7 -y 2023"));
            watch.until(&format!("Part 1 : {}", day.answer()));
            day.save(file, new);
            watch.until(&format!("Part 1 : {}", day.answer()));
            watch.kill_and_see_all_end();
        }
        OtherCheckout => {
            let other = day.checkout.twin();
            let its_own = other.join(&day.sources[file].path);
            fs::write(&its_own, day.sources[file].with(new)).unwrap();
            set_time(&its_own, old_time);
            day.sources[file].number = new;
            assert_eq!(Run::of(day.cargo(SOLVE).current_dir(other), 0).answers(), [day.answer()]);
            day.sources[file].number = old;
        }
        Update => {
            let watch = Running::start(day.cargo("advent watch -d 7 -y 2023"));
            watch.until(&format!("Part 1 : {}", day.answer()));
            day.release_gift(new);
            Run::of(&mut day.cargo("update gift"), 0);
            watch.until(&format!("Part 1 : {}", day.answer()));
            watch.kill_and_see_all_end();
        }
    }
}

/// Has a file saved just before or after the compiler next runs on a crate.
fn save_meanwhile(day: &mut Layout, when: &str, reader: &str, file: usize, number: u64) {
    let (root, source) = (day.checkout.root.display(), &mut day.sources[file]);
    source.number = number;
    day.checkout.write(&format!("hooks/{when}.txt"), source.with(number));
    let hook = format!("cat '{root}/hooks/{when}.txt' >'{root}/{}'", source.path);
    day.checkout.write(&format!("hooks/{when}-{reader}"), hook);
}

/// Leaves a file in each cache that `cargo aoc` has for a crate. Only a clean removes it.
fn mark_caches(day: &Layout, name: &str) -> Vec<std::path::PathBuf> {
    let marks: Vec<_> = caches(&day.profile, name).iter().map(|cache| cache.join("mark")).collect();
    marks.iter().for_each(|mark| fs::write(mark, "").unwrap());
    marks
}

fn modified(path: &Path) -> SystemTime {
    path.metadata().unwrap().modified().unwrap()
}

fn set_time(path: &Path, time: SystemTime) {
    File::open(path).unwrap().set_modified(time).unwrap();
}
