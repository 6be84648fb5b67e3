use crate::checkout::{Checkout, DAY, Run};

#[test]
fn overflow_in_a_new_day_names_the_users_line() {
    let checkout = Checkout::with_day(
        "#[aoc(day7, part1)] fn square(input: &str) -> u32 { let n: u32 = input.parse().unwrap(); n * n }
        #[aoc(day7, part2)] fn sum(input: &str) -> u32 {
            (0..input.parse::<u32>().unwrap()).map(std::hint::black_box).chain([u32::MAX]).sum()
        }
        #[aoc(day7, part2, point)] fn point(input: &str) -> i64 { (common::Point::new(i64::MAX, 0) * input.len() as i64).x }",
    );
    checkout.write_example("example", "70000", "");
    let run = checkout.aoc("--all-solvers", 1).says("with overflow");
    for (solver, line) in [("Part 1", 2), ("Part 2", 4), ("Part 2 - point", 6)] {
        assert!(
            run.stderr.contains(&format!(
                "{solver} on {DAY}/example.txt failed with a panic at {DAY}/src/lib.rs:{line}:"
            )),
            "{}",
            run.stderr
        );
    }
    checkout.aoc("bench --all-solvers", 1).says("with overflow");

    let wraps = format!("\n[profile.release]\npackage.{DAY}.overflow-checks = false\n");
    checkout.write("Cargo.toml", checkout.read("Cargo.toml") + &wraps);
    assert_eq!(checkout.aoc("--all-solvers", 0).answers()[0], "605032704");
}

#[test]
fn every_crate_of_the_users_and_every_library_is_checked() {
    let checkout = Checkout::with_day(
        "#[aoc(day7, part1)] fn part1(input: &str) -> u8 { sleigh::heavier(input.len() as u8) }
        #[aoc(day7, part2)] fn part2(input: &str) -> u8 { num_integer::lcm(input.len() as u8 + 1, 255) }",
    );
    checkout.write("libs/sleigh/Cargo.toml", "[package]\nname = \"sleigh\"\nedition = \"2024\"");
    checkout.write("libs/sleigh/src/lib.rs", "pub fn heavier(load: u8) -> u8 { load + 255 }");
    checkout.edit(
        &format!("{DAY}/Cargo.toml"),
        "[dependencies]",
        "[dependencies]\nsleigh.path = \"../libs/sleigh\"\nnum-integer.workspace = true",
    );
    checkout.write("inputs/2023/day07.txt", "a");
    for line in ["", "--all", "check --record"] {
        checkout
            .aoc(line, 1)
            .says("panic at libs/sleigh/src/lib.rs:1:")
            .says("multiply with overflow");
    }
}

#[test]
fn recursion_goes_a_million_deep_and_a_panic_is_a_failed_part() {
    let checkout = Checkout::with_day(
        "fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(std::hint::black_box(n - 1))) + 1 } }
        #[aoc(day7, part1)] fn deep(_: &str) -> u32 { debug_assert!(false, \"checked\"); depth(1_000_000) }
        #[aoc(day7, part2)] fn part2(input: &str) -> u8 { input.as_bytes()[9] }",
    );
    checkout.write_example("example", "a", "part1: 1000000");
    checkout
        .aoc("", 1)
        .prints(": 1000000")
        .says("Part 2 on day07-camel-cards/example.txt failed with a panic at")
        .never_says("backtrace");
    Run::of(checkout.command("advent").env("RUST_BACKTRACE", "1"), 1).says("stack backtrace");
    checkout
        .aoc("-p 1 --profile", 0)
        .says("the program is target/release/yule/solve-profile/day07");
    checkout
        .aoc("-p 1 --debug", 1)
        .says("the program is target/debug/yule/solve/day07")
        .says("checked");
    checkout.cargo("test -p day07-camel-cards", 101).prints("checked");
}
