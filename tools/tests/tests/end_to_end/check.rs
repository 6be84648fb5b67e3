use crate::checkout::{Checkout, DAY};

const ANSWERS: &str = "inputs/2020/day01.answers";

fn with_input() -> Checkout {
    let checkout = Checkout::new();
    checkout.write("inputs/2020/day01.txt", "2\n5");
    checkout
}

#[test]
fn check_covers_every_day_and_solver() {
    let checkout = Checkout::new();
    assert_eq!(checkout.aoc("check", 0).stdout.matches("**").count(), 2);
    assert_eq!(checkout.aoc("check -d 1 --all-solvers", 0).prints("*-").stdout.lines().count(), 3);
}

#[test]
fn check_records_answers_but_never_replaces_them() {
    let checkout = with_input();
    for hidden in [".#day01.txt", "._day01.txt", ".Trash/day01.txt"] {
        checkout.write(&format!("inputs/2020/{hidden}"), "no input");
    }
    checkout.aoc("check -d 1 --record", 0).says("recorded part 2");
    assert_eq!(checkout.read(ANSWERS), "part1: 7\npart2: 10\n");

    checkout.edit(ANSWERS, "part2: 10", "part2: 8");
    for line in ["check", "check -d 1 --record"] {
        checkout.aoc(line, 1).prints("*x").says("gives 10 but the answer on record is 8");
    }
    assert_eq!(checkout.read(ANSWERS), "part1: 7\npart2: 8\n");
}

#[test]
fn what_the_site_has_ruled_out_is_neither_recorded_nor_passed() {
    let checkout = with_input();
    let guesses =
        r#"{"version":1,"wait_until":0,"guesses":[{"part":2,"answer":"9","verdict":"too-high"}]}"#;
    checkout.write("inputs/2020/day01.guesses.json", guesses);
    checkout.aoc("check -d 1 --record", 1).says("gives 10, but the site said that 9 was too high");
    assert_eq!(checkout.read(ANSWERS), "part1: 7\n");

    checkout.write(ANSWERS, "part2: 10");
    checkout.aoc("check -d 1", 1).prints("-x").says("9 was too high");
}

#[test]
fn a_part_that_fails_an_example_is_not_recorded() {
    let checkout = with_input();
    checkout.edit("day01-sums/example.answers", "part2: 12", "part2: 13");
    for line in ["check --record", "check -d 1 --record -i inputs/2020/day01.txt"] {
        checkout.aoc(line, 1).says("part 2 of inputs/2020/day01.txt was not recorded: it fails an");
        assert_eq!(checkout.read(ANSWERS), "part1: 7\n");
    }
}

#[test]
fn a_setting_that_no_part_reads_stops_the_record() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }
        #[aoc(day7, part2)] fn part2(_: &str) -> u8 { common::setting("row", 2) }"#,
    );
    let answers = "inputs/2023/day07.answers";
    checkout.write("inputs/2023/day07.txt", "a");
    checkout.write(answers, "set rwo: 10\n");
    checkout.aoc("check -d 7 --record", 1).says("not recorded: no solver read the setting `rwo`");
    checkout.edit(answers, "rwo", "row");
    checkout.aoc("check -d 7 -p 1 --record", 0);
    assert_eq!(checkout.read(answers), "set row: 10\npart1: 1\n");
}

#[test]
fn another_input_gets_its_own_answers() {
    let checkout = with_input();
    checkout.write("inputs/2020/day01.small", "1");
    checkout.aoc("check -d 1 --record -i inputs/2020/day01.small", 0);
    assert_eq!(checkout.read("inputs/2020/day01.small.answers"), "part1: 1\npart2: 1\n");
    assert!(!checkout.root.join(ANSWERS).exists());
}

#[test]
fn bench_reports_days_and_solvers() {
    let checkout = Checkout::new();
    checkout.write("inputs/2020/day01-sample.txt", "1");
    checkout
        .aoc("bench --all", 0)
        .prints("2020 day 1")
        .prints("2021 day 2")
        .prints("leaves out")
        .says("using the sample")
        .never_says("right:");
    checkout
        .aoc("bench -d 1 --all-solvers -o", 0)
        .prints("Ratio")
        .prints("folded")
        .says("no criterion report");

    let record = &checkout.aoc("bench -d 1 --json", 0).records()[0];
    let parts: u64 = ["generator", "part1", "part2"]
        .iter()
        .map(|part| record[part]["min_ns"].as_u64().unwrap())
        .sum();
    assert!(
        [
            parts,
            record["total_min_ns"].as_u64().unwrap(),
            record["total_median_ns"].as_u64().unwrap()
        ]
        .is_sorted()
    );
}

#[test]
fn bench_counts_each_generator_and_no_memo() {
    // A sleep is never shorter than asked, so these bounds hold on any machine.
    let checkout = Checkout::with_day(
        "fn rest(ms: u64) -> u8 { std::thread::sleep(std::time::Duration::from_millis(ms)); 1 }
        thread_local!(static MEMO: u8 = rest(30));
        #[aoc_generator(day7, part1)] fn one(_: &str) -> u8 { rest(1) }
        #[aoc_generator(day7, part2)] fn two(_: &str) -> u8 { rest(20) }
        #[aoc(day7, part1)] fn part1(_: &u8) -> u8 { 1 }
        #[aoc(day7, part2)] fn part2(_: &u8) -> u8 { MEMO.with(|memo| *memo) }
        #[aoc(day7, part1, plain)] fn plain1(_: &u8) -> u8 { 1 }
        #[aoc(day7, part2, plain)] fn plain2(_: &u8) -> u8 { 1 }",
    );
    let records = checkout.aoc("bench --all-solvers --json", 0).records();
    for (solver, figure, least) in [(0, "part2", 30), (0, "generator", 21), (1, "generator", 21)] {
        assert!(records[solver][figure]["min_ns"].as_u64().unwrap() >= least * 1_000_000);
    }
}

#[test]
fn no_input_sees_anothers_memo() {
    let checkout = Checkout::with_day(
        "static MEMO: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
        #[aoc(day7, part1)] fn part1(input: &str) -> usize { *MEMO.get_or_init(|| input.len()) }",
    );
    checkout.write_example("example", "a", "part1: 1");
    checkout.write_example("example2", "ab", "part1: 2");
    checkout.write("inputs/2023/day07.txt", "abc");
    assert_eq!(checkout.aoc("--example", 0).answers(), ["1", "2"]);
    checkout.aoc("check -d 7 --record", 0);
    assert_eq!(checkout.read("inputs/2023/day07.answers"), "part1: 3\n");
    checkout.cargo("test -p day07-camel-cards", 0).prints("2 passed");
}

#[test]
fn no_part_sees_the_others_memo_and_each_reads_the_keyboard() {
    let checkout = Checkout::with_day(
        r#"static MEMO: std::sync::OnceLock<u8> = std::sync::OnceLock::new();
        fn key() -> u8 { std::io::Read::bytes(std::io::stdin().lock()).next().map_or(0, Result::unwrap) }
        #[aoc(day7, part1)] fn part1(_: &str) -> u8 { *MEMO.get_or_init(|| 1) }
        #[aoc(day7, part2)] fn part2(_: &str) -> u8 { *MEMO.get_or_init(|| 2) + key() }
        #[aoc(day7, part1, words)] fn words(_: &str) -> bool { std::env::args().count() > 1 }"#,
    );
    checkout.write("keys", "A");
    let keys = std::fs::File::open(checkout.root.join("keys")).unwrap();
    assert_eq!(
        crate::checkout::Run::of(checkout.command("advent").stdin(keys), 0).answers(),
        ["1", "67"]
    );
    // Only the first process has arguments, and a debugger needs a single run to stay there.
    assert_eq!(checkout.aoc("-s words", 0).answers(), ["true"]);
}

#[test]
fn what_is_passed_over_is_named() {
    let checkout = Checkout::new();
    let files = [
        "day01-sums/example_2.txt",
        "day01-sums/Example4.txt",
        "inputs/friend/2020/day01.txt",
        "inputs/2020/day01.small",
    ];
    files.iter().for_each(|file| checkout.write(file, "1"));
    checkout.write("day01-sums/example3.txt", " \n");
    checkout.write("day01-sums/example3.answers", "part1: 5");
    let run = checkout.aoc("check -d 1", 0).says("example3.txt is not checked, as it is empty");
    assert_eq!(run.stdout.lines().count(), 2);
    files.iter().fold(run, |run, file| run.says(&format!("{file} is not checked")));
}

#[test]
fn state_in_any_crate_of_the_users_is_timed_in_fresh_processes() {
    let checkout =
        Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { sleigh::load() }");
    checkout.write("sleigh/Cargo.toml", "[package]\nname = 'sleigh'\nedition = '2024'");
    checkout.edit(
        &format!("{DAY}/Cargo.toml"),
        "[dependencies]",
        "[dependencies]\nsleigh.path = '../sleigh'",
    );
    checkout.write(
        "sleigh/src/lib.rs",
        "static TABLE: [u8; 1] = [1]; pub fn load() -> u8 { TABLE[0] }",
    );
    checkout.aoc("bench", 0).never_says("outlives");
    checkout.write(
        "sleigh/src/lib.rs",
        "thread_local!(static MEMO: u8 = { std::thread::sleep(std::time::Duration::from_micros(50)); 1 });
        pub fn load() -> u8 { MEMO.with(|memo| *memo) }",
    );
    // A day that does not build must not hide the source of one that does.
    checkout.aoc("new -d 8 -y 2023 broken", 0);
    checkout.edit("day08-broken/src/lib.rs", "fn ", "fn (");
    let run = checkout.aoc("bench --all -y 2023 --json", 1).says("fresh processes, as sleigh");
    // A sleep is never shorter than asked, so this bound holds on any machine.
    assert!(run.records()[0]["part1"]["min_ns"].as_u64().unwrap() >= 50_000);
}

#[test]
fn the_total_of_all_days_leaves_out_examples_and_wrong_answers() {
    let checkout = Checkout::new();
    assert!(!checkout.aoc("bench --all", 0).stdout.contains("\nTotal"));
    checkout.write("inputs/2020/day01.txt", "1\n2");
    checkout.aoc("bench --all", 0).prints("\nTotal").prints("leaves out 2021 day 2.");
    checkout.write("inputs/2020/day01.answers", "part1: 4");
    checkout.aoc("bench --all", 0).prints("leaves out 2020 day 1, 2021 day 2.");
}

#[test]
fn only_a_failing_part_shows_its_prints_and_never_in_a_report() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { print!("left in"); 1 }
        #[aoc(day7, part2)] fn part2(_: &str) -> u8 { eprint!("a clue"); 2 }"#,
    );
    checkout.write_example("example", "x", "part1: 1\npart2: 3");
    let heading = "── Day 7 - Part 2 on day07-camel-cards/example.txt prints ──\na clue\n";
    checkout.aoc("check", 1).says(heading).never_says("left in");
    checkout.aoc("report -d 7", 1).never_says("a clue").never_says("left in");
    checkout.aoc("bench -p 1", 0).says("its time includes that").never_says("left in");
    checkout.aoc("bench -d 1", 0).never_says("its time includes that");
    checkout.cargo("test -p day07-camel-cards", 101).says(heading).never_says("left in");
    for flag in ["--nocapture", "--no-capture"] {
        checkout.cargo(&format!("test -p day07-camel-cards -- {flag}"), 101).prints("left in");
    }

    checkout.write_example("example", "x", "");
    assert!(checkout.aoc("check -d 7", 0).stdout.trim_end().ends_with("--"));
}
