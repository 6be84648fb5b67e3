use std::fs;

use crate::checkout::{self, Checkout, Run};

const SOURCE: &str = "day07-camel-cards/src/lib.rs";
const UNSOLVED: &str = "Err(Error::unsolved())";

fn with_new_day() -> Checkout {
    let checkout = Checkout::new();
    checkout.aoc("new -d 7 -y 2023 camel-cards", 0);
    checkout
}

#[test]
fn a_new_day_is_clean_and_says_that_it_is_unsolved() {
    let checkout = with_new_day();
    let run =
        checkout.aoc("", 1).says("Day 7 - Part 1: not solved yet").says("Part 2: not solved yet");
    assert!(run.answers().is_empty());
    checkout.aoc("show -d 7", 1).says("has no animation");
    Run::of(&mut checkout.command("test --release --locked -p day07-camel-cards"), 0)
        .prints("2 ignored");
    Run::of(
        &mut checkout.command("clippy --release -p day07-camel-cards --all-targets -- -D warnings"),
        0,
    );
    Run::of(&mut checkout.command("fmt --check -p day07-camel-cards"), 0);
}

#[test]
fn each_edit_shows_in_the_next_run() {
    let checkout = with_new_day();
    checkout.edit(SOURCE, UNSOLVED, r#"print!("debugging"); Ok(_lines.len() as u64)"#);
    checkout.edit(SOURCE, UNSOLVED, "Ok(_lines[9].len() as u64)");
    checkout.write("day07-camel-cards/example.txt", "a\nb\n");
    checkout.write("day07-camel-cards/example.answers", "part1: 2\n");
    checkout
        .aoc("-d 7", 1)
        .prints("Part 1 : 2")
        .says("Part 2 failed with a panic at")
        .says("out of bounds");
    checkout.aoc("check -y 2023", 0).prints("*-").says("debugging");
    checkout.aoc("bench -d 7 -p 1", 0).prints("2023 day 7");

    checkout.write("day07-camel-cards/example.txt", "a\nb\nc\n");
    checkout.aoc("-d 7 -p 1", 0).prints("Part 1 : 3");

    let art = "use super::*; #[aoc(day7, part1, Art)] fn art(_: &[String]) -> &'static str { \" #\\n#.\" }";
    checkout.write("day07-camel-cards/src/art.rs", art);
    checkout.edit(SOURCE, "aoc_lib! {", "mod art;\naoc_lib! {");
    checkout.aoc("-d 7 -s art", 0).prints("Part 1 - Art :\n #\n#.\n");
}

#[test]
fn a_day_that_does_not_compile_blocks_no_other() {
    let checkout = with_new_day();
    checkout.write(SOURCE, "fn (");
    assert_eq!(checkout.aoc("--all", 1).says("does not build").answers().len(), 6);
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let checkout = Checkout::new();
    let entries = || {
        fs::read_dir(&checkout.root)
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().file_name() != "target")
            .count()
    };
    let before = entries();
    checkout.aoc("new -d 14 -y 2022 sand", 1).says("already exists");
    checkout.aoc("new -d 14 -y 2021 regolith", 1).says("already exists");
    checkout.aoc("new -d 13 -y 2025 late", 2).says("days 1 to 12");
    checkout.aoc("new -d 1 -y 2022 ../up", 2).says("monkey-map");
    assert_eq!(entries(), before);
}

#[test]
fn a_crate_copied_by_hand_can_share_a_day_number() {
    let checkout = Checkout::new();
    checkout::copy(&checkout.root.join("day14-regolith"), &checkout.root.join("day14-copy"));
    checkout.edit("day14-copy/Cargo.toml", "day14-regolith", "day14-copy");
    checkout.edit("day14-copy/src/lib.rs", "year = 2022", "year = 2023");
    checkout.aoc("-d 14", 0).prints("AOC 2023").says("not 2022 day 14");
    checkout.aoc("-d 14 -y 2022", 0).prints("AOC 2022");
}
