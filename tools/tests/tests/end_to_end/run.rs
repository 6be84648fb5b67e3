use std::fs::File;

use crate::checkout::{Checkout, Run};

#[test]
fn a_fresh_clone_runs_the_example_in_cargo_aocs_format() {
    let run = Checkout::new().cargo("aoc -d 1", 0).says("day01.txt");
    let lines: Vec<&str> =
        run.stdout.lines().map(|line| line.split(": ").next().unwrap()).collect();
    let part = |heading| [heading, "\tgenerator", "\trunner", ""];
    assert_eq!(
        lines,
        [&["AOC 2020"][..], &part("Day 1 - Part 1 "), &part("Day 1 - Part 2 ")].concat()
    );
    assert_eq!(run.answers(), ["7", "12"]);
}

#[test]
fn flags_pick_the_day_the_part_and_the_solver() {
    let checkout = Checkout::new();
    assert_eq!(checkout.aoc("", 0).answers(), ["2", "9"]);
    assert_eq!(checkout.aoc("-y 2020 -g -p part2", 0).answers(), ["12"]);
    assert_eq!(checkout.aoc("-d day1 --all-solvers -p 1", 0).answers(), ["7"; 2]);
    checkout.aoc("-d 1 -s folded", 0).prints("Day 1 - Part 1 - folded : 7");
    checkout
        .aoc("-d 1 --json", 0)
        .prints(r#"{"year":2020,"day":1,"part":2,"solver":"default","answer":"12","error":null,"#);
}

#[test]
fn bad_usage_lists_the_choices() {
    let checkout = Checkout::new();
    checkout.aoc("-d 9", 2).says("2020 day 1").says("2021 day 2");
    checkout.aoc("-d 1 -s quick", 2).says("default, folded");
    checkout.aoc("--quick\x1b", 2).says("--help");
}

#[test]
fn a_days_folder_picks_that_day() {
    let checkout = Checkout::new();
    let inside = |line: &str| {
        Run::of(checkout.command(line).current_dir(checkout.root.join("day01-sums/src")), 0)
    };
    assert_eq!(inside("advent").answers(), ["7", "12"]);
    assert_eq!(inside("advent -d 2").answers(), ["2", "9"]);
    inside("advent check").prints("2020 day 1").prints("2021 day 2");
}

#[test]
fn inputs_are_taken_in_order_from_any_folder() {
    let checkout = Checkout::new();
    let from_common = |flags: &str| {
        let mut command = checkout.command(&format!("advent -d 1 -p 1{flags}"));
        command
            .current_dir(checkout.root.join("common/src"))
            .stdin(File::open(checkout.root.join("common/mine.txt")).unwrap());
        Run::of(&mut command, 0).answers().concat()
    };
    checkout.write("common/mine.txt", "16");
    checkout.write("input/2020/day1.txt", "4");
    assert_eq!(from_common(""), "4");
    checkout.write("inputs/2020/day01.txt", "9");
    assert_eq!(
        ["", " -i ../mine.txt", " -i -", " --example"].map(from_common),
        ["9", "16", "16", "7"]
    );
}

#[test]
fn every_run_says_whether_it_is_right() {
    let checkout = Checkout::new();
    checkout.write("inputs/2020/day01.txt", "2\n5");
    checkout.write("inputs/2020/day01.answers", "part1: 7\npart2: 1\x1b[2J");
    checkout
        .aoc("-d 1", 0)
        .says("right: Day 1 - Part 1 on inputs/2020/day01.txt gives 7\n")
        .says("wrong: Day 1 - Part 2 on inputs/2020/day01.txt gives 10 but the answer on record is 1\\u{1b}[2J\n");
    checkout.aoc("bench -d 1", 0).says("wrong: Day 1 - Part 2");
    checkout.write("inputs/2020/day01.answers", "seven");
    for line in ["-d 1", "check -d 1 -i inputs/2020/day01.txt", "bench -d 1", "show -d 1"] {
        assert_eq!(checkout.aoc(line, 1).says("error: inputs/2020/day01.answers:1:1").stdout, "");
    }
}

#[test]
fn all_goes_on_past_a_day_that_fails() {
    let checkout = Checkout::new();
    checkout.write("inputs/2020/day01.txt", "x");
    assert_eq!(checkout.aoc("--all", 1).says("failed: 2020 day 1").answers(), ["2", "9"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for line in ["advent --example", "advent --example --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(Checkout::new().command(line).stdout(writer), 0).never_says("error");
    }
}

#[test]
fn a_solver_that_exits_is_no_success() {
    let checkout =
        Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { std::process::exit(0) }");
    checkout.aoc("", 1).says("a solver of day07-camel-cards exited");
    assert_eq!(checkout.aoc("--all", 1).says("failed: 2023 day 7").answers().len(), 4);
    checkout.aoc("check -d 7", 0);

    checkout.write_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { std::process::exit(0) }
        #[aoc(day7, part2)] fn part2(_: &str) -> bool { std::path::Path::new(&std::env::var("YULE_JOB").unwrap()).join("text").exists() }"#,
    );
    let run =
        checkout.aoc("--profile", 1).says("exited without giving its answer").says("-p 1 -i FILE");
    assert_eq!(run.answers(), ["false"], "no copy of the input could be left behind");
}
