//! Commands that go on running: `watch`, and whatever is killed.

use std::io::{BufRead, BufReader, PipeReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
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

#[test]
fn a_slow_part_shows_its_last_prints_and_then_the_rest_as_they_come() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
            (0..100).for_each(|room| println!("room {room}."));
            println!("Command?");
            println!("you go {}", std::io::stdin().lines().next().unwrap().unwrap());
            let (_sender, never) = std::sync::mpsc::channel();
            std::thread::spawn(|| panic!("a worker is lost"));
            never.recv().unwrap()
        }"#,
    );
    checkout.write_example("example", "x", "part1: 1");
    for line in ["advent check -d 7", "advent bench", "advent report -d 7"] {
        let (scratch, mut command) = (checkout.root.join("scratch"), checkout.command(line));
        let (stdin, mut keys) = std::io::pipe().unwrap();
        std::fs::create_dir(&scratch).unwrap();
        command.stdin(stdin).env("TMPDIR", &scratch);
        let running = Running::start(command);
        let printed = running.until("Command?");
        assert!(printed.contains("prints ──\nroom 77.\n"), "{printed}");
        writeln!(keys, "north").unwrap();
        assert!(running.until("a worker is lost").starts_with("you go north"));
        running.kill_and_see_all_end();

        // The copy of the input is left, but no other user can read it.
        let left = std::fs::read_dir(&scratch).unwrap().next().unwrap().unwrap();
        assert_eq!(left.metadata().unwrap().mode() & 0o777, 0o700);
        std::fs::remove_dir_all(scratch).unwrap();
    }
}

#[test]
fn a_child_that_a_solver_leaves_behind_keeps_no_check_waiting() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { std::mem::forget(std::process::Command::new("cat").spawn()); 1 }"#,
    );
    checkout.write_example("example", "x", "part1: 1");
    let (mut command, (stdin, mut keys)) =
        (checkout.command("advent check -d 7"), std::io::pipe().unwrap());
    command.stdin(stdin);
    std::thread::spawn(move || {
        while writeln!(keys, "tick").is_ok() {
            std::thread::sleep(Duration::from_millis(5));
        }
    });
    assert!(Running::start(command).until("2023 day 7").contains("*-"));
}

#[test]
fn what_a_slow_part_prints_later_is_shown_whole() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
            std::thread::sleep(std::time::Duration::from_secs(4));
            print!("{}end", "██████\n".repeat(30_000));
            2
        }"#,
    );
    checkout.write_example("example", "x", "part1: 1");
    let run = checkout.aoc("check -d 7", 1).says("end\nerror: ").never_says("\u{fffd}");
    assert!(run.stderr.matches("██████\n").count() == 30_000);
}

#[test]
fn neither_a_solver_nor_its_child_suffers_from_hidden_prints() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
            std::thread::sleep(std::time::Duration::from_secs(4));
            print!("{}", "flood\n".repeat(500_000));
            let render = "touch solved; until [ -e go ]; do sleep 0.1; done; echo late && touch rendered";
            std::mem::forget(std::process::Command::new("sh").args(["-c", render]).spawn());
            1
        }"#,
    );
    checkout.write_example("example", "x", "part1: 1");
    let appears = |file: &str| {
        let pause = || std::thread::sleep(Duration::from_millis(100));
        (0..1200).inspect(|_| pause()).any(|_| checkout.root.join(file).exists())
    };
    // No one reads its output until the solver has ended, as under a pager.
    let mut check = checkout.command("advent check -d 7");
    let check = check.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let was_solved = appears("solved");
    assert!(check.wait_with_output().unwrap().status.success());
    checkout.write("go", "");
    assert!(was_solved && appears("rendered"));
}
