use crate::checkout::{Checkout, DAY};

const ROWS: &str = r#"
#[aoc(day7, part1)] fn part1(input: &str) -> usize { input.len() }
#[aoc(day7, part2)] fn part2(_: &str) -> i32 { std::thread::spawn(|| common::setting("row", 2000)).join().unwrap() }"#;

#[test]
fn a_part_runs_on_every_example_that_answers_it() {
    let checkout = Checkout::with_day(ROWS);
    checkout.write_example("example", "a", "part1: 1");
    assert_eq!(checkout.aoc("--example", 0).answers(), ["1", "2000"]);
    checkout.cargo("test -p day07-camel-cards", 0).prints("1 passed; 0 failed; 1 ignored");

    // These come after the last build.
    checkout.write_example("example2", "ab", "part1: 2\nset row: 10\npart2: 10");
    checkout.write_example("example10", "abc", "set row: 20\npart2: 21");
    assert_eq!(
        checkout.aoc("--example", 0).says("example10.txt gives 20 but").answers(),
        ["1", "2", "10", "20"]
    );
    assert_eq!(checkout.aoc("--example 10", 0).answers(), ["3", "20"]);
    checkout.aoc("--example 3", 2).says("there is no day07-camel-cards/example3.txt");
    checkout.aoc("check -d 7", 1).prints("example2   default  **").prints("example10  default  -x");
    checkout
        .cargo("test -p day07-camel-cards", 101)
        .prints("example10::part2::default ... FAILED")
        .prints("3 passed; 1 failed");
}

#[test]
fn a_dropped_example_is_never_run_and_none_names_its_input() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(input: &str) -> usize { common::frame(input); input.len() }
        #[aoc(day7, part2)] fn part2(input: &str) -> Option<usize> { assert_ne!(input, "a"); None }"#,
    );
    checkout.write_example("example", "a", "part1: 1\npart2: -");
    for line in ["", "--example 1 -p 2", "check -d 7", "bench", "show", "report -d 7"] {
        checkout.aoc(line, 0).never_says("panic");
    }
    checkout.cargo("test -p day07-camel-cards", 0).prints("1 passed; 0 failed; 0 ignored");
    checkout.write_example("example2", "b", "");
    checkout.aoc("", 1).says("Part 2 on day07-camel-cards/example2.txt returned None");
}

#[test]
fn a_setting_is_overridden_or_refused() {
    let checkout = Checkout::with_day(ROWS);
    checkout.write_example("example", "a", "set row: 10");
    assert_eq!(checkout.aoc("-p 2", 0).never_says("warning").answers(), ["10"]);
    assert_eq!(
        checkout.aoc("-p 2 --set row=-5 --set rwo=1", 0).says("read the setting `rwo`").answers(),
        ["-5"]
    );
    checkout
        .aoc("-p 2 --set row=ten", 1)
        .says("the setting `row` is \"ten\", which does not parse as i32");
    checkout.aoc("-p 1", 0).says("read the setting `row`");
    checkout.write_example("example", "a", "set row: 10\npart2: 10");
    checkout.aoc("-p 1", 0).never_says("warning");
    checkout.write(&format!("{DAY}/example.answers"), "set row 10");
    checkout.aoc("-p 2", 1).says("expected `set NAME: VALUE`");
}

#[test]
fn short_examples_share_one_file() {
    let checkout = Checkout::with_day(ROWS);
    checkout.write_example(
        "example",
        "",
        "part1:\n\ninput: (#)\npart1: 4\n\ninput:\n| a\n| b\nset row: 5\npart1: 3\npart2: 5",
    );
    let failure = "example.answers:3 (`(#)`) gives 3 but the answer on record is 4";
    assert_eq!(
        checkout.aoc("--example", 0).says(failure).never_says("empty").answers(),
        ["3", "3", "5"]
    );
    checkout.aoc("check -d 7", 1).says(failure).prints("example:6  default  **");
    checkout.cargo("test -p day07-camel-cards", 101).prints(failure).prints("2 passed; 1 failed");
}
