//! Commands that go on running: `watch`, and whatever is killed.

use std::io::{BufRead, BufReader, PipeReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::checkout::{Checkout, DAY};

pub const ENDLESS: &str = r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { eprintln!("spinning"); loop { std::thread::park() } }"#;

/// A command with both its outputs in one pipe.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), mpsc::channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::<PipeReader>::new(reader)
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, lines }
    }

    /// All that it prints up to these words. The limit only ends a test that would hang.
    #[track_caller]
    pub fn until(&self, words: &str) -> String {
        let mut printed = String::new();
        while !printed.contains(words) {
            let Ok(line) = self.lines.recv_timeout(Duration::from_secs(600)) else {
                panic!("no {words:?} in:\n{printed}")
            };
            printed += &(line + "\n");
        }
        printed
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
    }

    /// The pipe closes only when all that the command started has ended too.
    pub fn kill_and_see_all_end(mut self) {
        self.kill();
        let end = std::iter::repeat_with(|| self.lines.recv_timeout(Duration::from_secs(60)))
            .find_map(Result::err);
        assert_eq!(end, Some(mpsc::RecvTimeoutError::Disconnected));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn a_day_dies_with_the_launcher() {
    let checkout = Checkout::with_day(ENDLESS);
    let solving = Running::start(checkout.command("advent"));
    solving.until("spinning");
    solving.kill_and_see_all_end();
}

#[test]
fn a_wait_for_another_build_is_announced() {
    let checkout = Checkout::new();
    let lock = std::fs::File::create(checkout.root.join("target/yule-build.lock")).unwrap();
    lock.lock().unwrap();
    // Another checkout shares the lock, even if only cargo knows that it shares the folder.
    let mut solve = checkout.command("advent -d 1");
    solve.current_dir(checkout.twin()).env_remove("CARGO_TARGET_DIR");
    solve.env("CARGO_BUILD_TARGET_DIR", checkout.root.join("target"));
    let solving = Running::start(solve);
    solving.until("waiting for another build");
    lock.unlock().unwrap();
    solving.until("Part 2 : 12");
}

#[test]
fn watch_reruns_at_every_save() {
    let checkout = Checkout::with_day(ENDLESS);
    checkout.write_example("example", "ab", "part1: 2\npart2: 0");
    checkout.write("inputs/2023/day07.txt", "abcde");
    checkout.write("tools/sleigh/Cargo.toml", "[package]\nname = \"sleigh\"\nedition = \"2024\"");
    checkout.write("tools/sleigh/src/lib.rs", "pub const LOAD: usize = 1;");
    let watch = Running::start(checkout.command("advent watch"));
    watch.until("spinning");

    checkout.edit(
        &format!("{DAY}/Cargo.toml"),
        "[dependencies]",
        "[dependencies]\nsleigh.path = \"../tools/sleigh\"",
    );
    checkout.write_day("fn (");
    watch.until("does not build");
    watch.until("Watching");
    checkout.write(&format!("{DAY}/example.answers"), "part1: 2\npart2: 0\nset row: 1");
    assert!(!watch.until("Watching").contains("-->"), "an answer cannot mend a build");
    checkout.write_day(
        "#[aoc(day7, part1)] fn part1(input: &str) -> usize { input.len() }
        #[aoc(day7, part2)] fn part2(input: &str) -> usize { input.len() * sleigh::LOAD }",
    );
    let printed = watch.until("Part 1 : 5") + &watch.until("Watching");
    assert!(
        printed.contains("wrong: Day 7 - Part 2") && !printed.contains("Part 2 : "),
        "{printed}"
    );

    checkout.write("tools/sleigh/src/lib.rs", "pub const LOAD: usize = 0;");
    watch.until("Part 2 : 0");
    checkout.write("inputs/2023/day07.txt", "abcdef");
    watch.until("Part 1 : 6");
    checkout.write_example("example2", "a", "part1: 9");
    watch.until("example2.txt gives 1 but");
    watch.kill_and_see_all_end();
}

#[test]
fn piped_watch_gives_up_on_an_endless_example_with_no_answer() {
    let checkout = Checkout::with_day(
        "#[aoc(day7, part1)] fn part1(input: &str) -> usize { while input.len() < 5 { std::thread::park() } 5 }",
    );
    checkout.write("inputs/2023/day07.txt", "abcde");
    let log = Running::start(checkout.command("advent watch")).until("Watching");
    assert!(log.contains("Part 1 : 5") && log.contains("was stopped"), "{log}");
}
