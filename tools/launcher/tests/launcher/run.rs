use std::fs::File;

use crate::checkout::{Checkout, Run};

#[test]
fn a_fresh_clone_runs_the_example_in_cargo_aocs_format() {
    let run = Run::of(&mut Checkout::new().command("aoc -d 14"), 0).says("day14.txt");
    let lines: Vec<&str> =
        run.stdout.lines().map(|line| line.split(": ").next().unwrap()).collect();
    let part = |heading| [heading, "\tgenerator", "\trunner", ""];
    assert_eq!(
        lines,
        [&["AOC 2022"][..], &part("Day 14 - Part 1 "), &part("Day 14 - Part 2 ")].concat()
    );
    assert_eq!(run.answers(), ["24", "93"]);
}

#[test]
fn flags_pick_the_day_the_part_and_the_solver() {
    let checkout = Checkout::new();
    assert_eq!(checkout.aoc("", 0).answers(), ["110", "20"]);
    assert_eq!(checkout.aoc("-y 2021 -p part2", 0).answers(), ["195"]);
    assert_eq!(checkout.aoc("-d day14 --all-solvers -p 1", 0).answers(), ["24"; 3]);
    checkout.aoc("-d 14 -s reference", 0).prints("Day 14 - Part 1 - reference : 24");
    checkout
        .aoc("-d 14 --json", 0)
        .prints(r#"{"year":2022,"day":14,"part":2,"solver":"default","answer":"93","error":null,"#);
    checkout.aoc("--help", 0).prints("--solver NAME");
}

#[test]
fn bad_usage_lists_the_choices() {
    let checkout = Checkout::new();
    checkout.aoc("-d 9", 2).says("2021 day 11").says("2022 day 23");
    checkout.aoc("-d 14 -s quick", 2).says("default, path, reference");
    checkout.aoc("--quick", 2).says("--help");
}

#[test]
fn inputs_are_taken_in_order_from_any_folder() {
    let checkout = Checkout::new();
    let from_common = |flags: &str| {
        let mut command = checkout.command(&format!("advent -d 14 -p 1{flags}"));
        command
            .current_dir(checkout.root.join("common/src"))
            .stdin(File::open(checkout.root.join("common/mine.txt")).unwrap());
        Run::of(&mut command, 0).answers().concat()
    };
    checkout.write("common/mine.txt", "0,4 -> 900,4");
    checkout.write("input/2022/day14.txt", "0,2 -> 900,2");
    assert_eq!(from_common(""), "4");
    checkout.write("inputs/2022/day14.txt", "0,3 -> 900,3");
    assert_eq!(
        ["", " -i ../mine.txt", " -i -", " --example"].map(from_common),
        ["9", "16", "16", "24"]
    );
}

#[test]
fn all_goes_on_past_a_day_that_fails() {
    let checkout = Checkout::new();
    checkout.write("inputs/2021/day11.txt", "05");
    let run = checkout.aoc("--all", 1).says("cycle of 9 steps");
    assert_eq!(run.answers()[1..], ["24", "93", "110", "20"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(Checkout::new().command("advent -d 14 --example").stdout(writer), 0);
    assert!(!run.stderr.contains("error"));
}
