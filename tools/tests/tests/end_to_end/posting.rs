//! `submit` posts what the files on disk give, or nothing.

use std::fs;

use crate::checkout::Checkout;
use crate::morning::{Morning, article, right};
use crate::processes::Running;
use crate::terminal::Terminal;

fn with_input(code: &str) -> Morning {
    let morning = Morning::new(Checkout::with_day(code), [right()]);
    morning.download("inputs/2023/day07.txt", "a");
    morning
}

/// A solver that gives its answer once there is a file named `go`.
const GATED: &str = r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
    eprintln!("at the gate");
    while !std::path::Path::new("go").exists() { std::thread::sleep(std::time::Duration::from_millis(1)) }
    1
}"#;

#[test]
fn a_killed_submit_posts_nothing() {
    let morning = with_input(GATED);
    let mut submit = Running::start(morning.command("submit -p 1"));
    submit.until("at the gate");
    submit.kill();
    morning.checkout.write("go", "");
    submit.kill_and_see_all_end();
    assert!(morning.requests().is_empty());
    morning.aoc("submit -p 1", 0).prints("1 is the right answer");
}

#[test]
fn on_a_terminal_a_doubt_is_a_question() {
    let morning = Morning::new(Checkout::new(), [right()]);
    morning.download("inputs/2020/day01.txt", "8");
    morning.checkout.write("day01-sums/example2.txt", "1");
    morning.checkout.write("day01-sums/example2.answers", "part2: 2");
    for (reply, is_sent) in [("\r", false), ("no\r", false), ("\x04", false), ("Y\r", true)] {
        let mut terminal = Terminal::start(&morning.command("submit -d 1 -p 2"));
        terminal.shows("Send it anyway?");
        terminal.press(reply).shows(if is_sent {
            "8 is the right answer"
        } else {
            "8 was not sent"
        });
        assert_eq!(
            (terminal.wait().success(), morning.requests().len()),
            (is_sent, is_sent.into())
        );
    }
}

#[test]
fn a_file_that_is_moved_back_after_another_days_build_is_built_again() {
    let morning =
        with_input("#[aoc(day7, part1)] fn part1(_: &str) -> i64 { 10 + common::Point::EAST.x }");
    let (checkout, file) = (&morning.checkout, "common/src/point.rs");
    fs::copy(checkout.root.join(file), checkout.root.join("copy")).unwrap();
    checkout.aoc("", 0).prints(": 11");
    checkout.edit(file, "new(1, 0)", "new(2, 0)");
    checkout.aoc("-d 1", 0);
    fs::rename(checkout.root.join("copy"), checkout.root.join(file)).unwrap();
    morning.aoc("submit", 0).prints("11 is the right answer");
}

/// `bench` builds a day just as plain cargo does, so cargo would let it reuse that build.
#[test]
fn what_cargo_built_without_us_is_not_timed() {
    let (checkout, day) = (Checkout::new(), "day02-depths/src/lib.rs");
    checkout.aoc("bench -d 2 -p 1", 0);
    crate::checkout::copy(&checkout.root.join(day), &checkout.root.join("copy"));
    checkout.edit(day, "count()", "count() * 9");
    checkout.cargo("build --release -p day02-depths", 0);
    fs::rename(checkout.root.join("copy"), checkout.root.join(day)).unwrap();
    checkout.aoc("bench -d 2 -p 1", 0).says("right: ");
}

#[test]
fn a_save_while_the_examples_run_stops_the_post() {
    let morning = with_input(GATED);
    morning.checkout.write_example("example", "b", "part1: ?");
    let submit = Running::start(morning.command("submit -p 1"));
    submit.until("at the gate");
    morning.checkout.write_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 2 }");
    morning.aoc("", 0).prints(": 2");
    morning.checkout.write("go", "");
    submit.until("1 was not sent, because day07-camel-cards/src/lib.rs has changed");
    assert!(morning.requests().is_empty());
}

#[test]
fn a_panic_on_any_thread_fails_the_part() {
    let morning = with_input(
        "#[aoc(day7, part1)] fn part1(input: &str) -> u8 {
            let share = |load: u8| { let more = input.len() as u8; std::thread::spawn(move || load + more).join() };
            [1, 255].into_iter().flat_map(share).sum()
        }",
    );
    morning
        .aoc("submit -p 1", 1)
        .says("on inputs/2023/day07.txt failed with a panic at day07-camel-cards/src/lib.rs:3");
    assert!(morning.requests().is_empty());
}

#[test]
fn settings_that_cannot_be_read_stop_a_post() {
    let morning =
        with_input(r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { common::setting("row", 1) }"#);
    for answers in [&b"# caf\xe9\nset row: 2"[..], b"row: 2"] {
        morning.checkout.write("inputs/2023/day07.answers", answers);
        morning.aoc("submit -p 1", 1).says("nothing was sent: inputs/2023/day07.answers:1:");
    }
    assert!(morning.requests().is_empty());
}

#[test]
fn an_odd_answer_or_an_unread_setting_is_a_doubt() {
    let morning = with_input(
        r#"#[aoc(day7, part1)] fn part1(input: &str) -> String { input.to_owned() }
        #[aoc(day7, part2)] fn part2(_: &str) -> u8 { common::setting("row", 1) }"#,
    );
    for (input, answers, doubt) in [
        ("0", "", "zero or negative"),
        ("-7", "", "zero or negative"),
        ("7", "part1: 8", "the answer on record is 8"),
        ("7", "set rwo: 10", "the setting `rwo`"),
    ] {
        morning.download("inputs/2023/day07.txt", input);
        morning.checkout.write("inputs/2023/day07.answers", answers);
        morning.aoc("submit -p 1", 1).says(doubt).says("--force");
    }
    assert!(morning.requests().is_empty());
    // The other part reads this one.
    morning.checkout.write("inputs/2023/day07.answers", "set row: 10");
    morning.aoc("submit", 0).prints("7 is the right answer");
}

#[test]
fn a_guessed_example_that_never_ends_is_a_doubt() {
    let morning = with_input(
        "#[aoc(day7, part1)] fn part1(input: &str) -> u8 { while input != \"a\" { std::thread::park() } 5 }",
    );
    let guess = "# Guessed from the page as 4. Correct it if it is wrong.\npart1: 4";
    morning.checkout.write_example("example", "x", guess);
    morning.aoc("submit", 1).says("was stopped").says("5 was not sent, as part 1 has not finished");
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let checkout = Checkout::new();
    for (name, is_coloured) in [("dumb", false), ("xterm", true)] {
        let terminal = Terminal::start(checkout.command("advent -d 1").env("TERM", name));
        terminal.shows("gives 12");
        assert_eq!(terminal.has_colour(), is_coloured);
    }
}

#[test]
fn the_last_star_rules_out_no_greeting() {
    let morning = Morning::new(Checkout::new(), [article("You've finished every puzzle!")]);
    morning.aoc("new -d 25 -y 2023 snow", 0);
    let code = r#"use aoc_runner_derive::*;
        #[aoc(day25, part1)] fn part1(input: &str) -> usize { input.len() }
        #[aoc(day25, part2)] fn part2(_: &str) -> String { "Merry Christmas".into() }
        aoc_lib! { year = 2023 }"#;
    morning.checkout.write("day25-snow/src/lib.rs", code);
    morning.download("inputs/2023/day25.txt", "abc");
    morning.aoc("submit -p 2", 0).prints("the last star");
    morning.aoc("", 0).prints("Merry Christmas").never_says("wrong");
    morning.aoc("report -d 25", 0);
}

#[test]
fn submit_calls_an_answer_on_record_wrong_once_the_site_has() {
    let morning = Morning::new(Checkout::new(), [article("That's not the right answer.")]);
    morning.download("inputs/2020/day01.txt", "8");
    morning.aoc("check -d 1 --record", 0);
    morning.aoc("submit -d 1", 1).says("8 is not the right answer");
    let said = "wrong: Day 1 - Part 1 on inputs/2020/day01.txt gives 8, but the site said that 8 was wrong";
    morning.aoc("submit -d 1", 1).says(said).never_says("right: Day 1 - Part 1 on inputs");
    assert_eq!(morning.requests().len(), 1);
}
