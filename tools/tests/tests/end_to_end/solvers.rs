use crate::checkout::{Checkout, DAY};

fn solver(attribute: &str, name: &str, answer: u8) -> String {
    format!("#[{attribute}] fn {name}(_: &str) -> u8 {{ {answer} }}\n")
}

#[test]
fn a_part_with_no_default_runs_its_named_solvers() {
    let part1 = solver("aoc(day7, part1)", "a", 1) + &solver("aoc(day7, part1, Slow)", "b", 1);
    let checkout =
        Checkout::with_day(&(part1.clone() + &solver("aoc(day7, part2, Bytes)", "c", 2)));
    checkout.write_example("example", "x", "part1: 1\npart2: 3");
    assert_eq!(checkout.aoc("", 0).prints("Part 2 - Bytes : 2").answers(), ["1", "2"]);
    checkout.aoc("check -d 7", 1).says("gives 2 but the answer on record is 3");

    checkout.write_day(&part1);
    checkout.aoc("check -d 7", 1).prints("*x").says("part 2, which has no solver");
}

#[test]
fn exactly_the_solvers_that_compiled_are_run() {
    let checkout = Checkout::with_day(&format!(
        r#"#[path = "../far/away.rs"] mod elsewhere;
        mod outer {{ mod inner; }}
        #[cfg(any())] mod missing;
        include!("included.rs");
        macro_rules! used {{ () => {{ {} }} }} used!();
        #[allow(unused)] macro_rules! unused {{ () => {{ {} }} }}
        #[cfg(any())] {}
        #[cfg(test)] mod tests {{ use super::*; {} }}
        {}"#,
        solver("aoc(day7, part1, d)", "d", 4),
        solver("aoc(day7, part1, x)", "x", 0),
        solver("aoc(day7, part2)", "y", 0),
        solver("aoc(day7, part1, z)", "z", 0),
        solver("cfg_attr(all(), aoc(day7, part1, e))", "e", 5),
    ));
    for (file, name, answer) in
        [("far/away.rs", "a", 1), ("src/outer/inner.rs", "b", 2), ("src/included.rs", "c", 3)]
    {
        checkout.write(
            &format!("{DAY}/{file}"),
            solver(&format!("aoc_runner_derive::aoc(day7, part1, {name})"), name, answer),
        );
    }
    assert_eq!(
        checkout.aoc("--all-solvers", 0).never_says("warning").answers(),
        ["1", "2", "3", "4", "5"]
    );
}

#[test]
fn what_cannot_be_known_is_said_at_compile_time() {
    let checkout = Checkout::with_day(r#"include!(concat!("included", ".rs"));"#);
    checkout.write(&format!("{DAY}/src/included.rs"), solver("aoc(day7, part1)", "a", 1));
    checkout.aoc("", 0).prints("Part 1 : 1").says("a named solver in the include!");
    checkout.write_day(&format!(
        "macro_rules! m {{ ($p:ident) => {{ {} }} }} m!(part1);",
        solver("aoc(day7, $p)", "a", 1)
    ));
    checkout.aoc("", 1).says("write it out");
}

#[test]
fn another_days_attribute_is_an_error() {
    let checkout = Checkout::with_day(&solver("aoc(day8, part1, old)", "a", 1));
    assert_eq!(checkout.aoc("", 1).says("marked #[aoc(day8, part1, old)]").stdout, "");
    checkout.cargo("test -p day07-camel-cards", 1).says("marked #[aoc(day8");
}

#[test]
fn an_endless_answer_fails_its_part() {
    let checkout = Checkout::with_day(
        r#"pub struct Endless;
        impl std::fmt::Display for Endless {
            fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result { loop { to.write_str("ho ")? } }
        }
        #[aoc(day7, part1)] fn part1(_: &str) -> Endless { Endless }"#,
    );
    checkout.aoc("", 1).says("limit of 1 MiB");
}

#[test]
fn what_a_solver_prints_is_never_a_record() {
    let checkout = Checkout::with_day(
        r##"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
            println!("{}", r#"{"year":2023,"answer":"0"}"#); eprintln!("noise"); print!("unfinished"); 1
        }"##,
    );
    checkout.write_example("example", "x", "part1: 1");
    for line in ["--json", "check -d 7 --json", "bench --json", "bench --all -y 2023 --json"] {
        let run = checkout.aoc(line, 0);
        assert_eq!(run.records().len(), 1, "{line}");
        assert_eq!(
            ["unfinished", "noise"].map(|word| run.stderr.matches(word).count()),
            [usize::from(line == "--json"); 2],
            "{line}"
        );
    }
    assert!(!checkout.aoc("bench", 0).stdout.contains("unfinished"));
}

#[test]
fn a_picture_of_letters_is_read() {
    let picture = "#  # ####\n#  # #\n#### ###\n#  # #\n#  # #\n#  # ####";
    let checkout = Checkout::with_day(&format!(
        "#[aoc(day7, part1)] fn part1(_: &str) -> &'static str {{ {picture:?} }}"
    ));
    checkout.aoc("", 0).prints(&format!("Part 1 :\n{picture}\n")).says("spells HE");
    assert_eq!(checkout.aoc("--json", 0).records()[0]["letters"], "HE");
    for (answer, status) in [
        ("HE".to_owned(), 0),
        (format!("\n| {}", picture.replace('\n', "\n| ")), 0),
        ("HF".to_owned(), 1),
    ] {
        checkout.write_example("example", "x", &format!("part1: {answer}"));
        checkout.aoc("check -d 7", status);
    }
}
