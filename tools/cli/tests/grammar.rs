use output::Stop;
use yule_cli::{Command, Order, parse};

fn read(day: Option<&str>, line: &str) -> Result<Command, Stop> {
    let words = line.split_whitespace().map(Into::into).collect();
    parse(day, words).map(|(command, _)| command).map_err(|error| error.downcast().unwrap())
}

fn help(day: Option<&str>, line: &str) -> String {
    let Err(Stop::Help(text)) = read(day, line) else { panic!("{line} gives no help") };
    text
}

#[test]
fn flags_may_come_before_the_command() {
    for (one, other) in [
        ("-d day07 -ppart2 bench --year=2022 -i -", "bench -d 7 -p 2 -y 2022 -i -"),
        ("--example check", "check --example"),
        ("--example 2 check", "check --example=2"),
        ("-s check bench", "bench --solver=check"),
        ("-gd 14 bench", "bench -g -d14"),
        ("--answer -13 submit", "submit --answer=-13"),
        ("--answer help submit", "submit --answer=help"),
        ("-d 3 new 2048", "new 2048 -d 3"),
        ("-d 14 -- bench", "bench -d 14"),
        ("input -ag", "input --all --generate"),
    ] {
        let [one, other] = [one, other].map(|line| format!("{:?}", read(None, line).unwrap()));
        assert_eq!(one, other);
    }
}

#[test]
fn the_word_help_is_never_a_token_or_a_name() {
    for line in ["credentials help", "help credentials", "credentials --help"] {
        assert!(help(None, line).contains("Usage: cargo aoc credentials"));
    }
    assert!(help(None, "new help").contains("Usage: cargo aoc new"));
    assert!(help(None, "help").contains("--solver <NAME>"));
    for line in ["-V", "bench --version"] {
        assert_eq!(help(None, line), format!("cargo aoc {}", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn nonsense_is_bad_usage_and_a_typo_gets_a_suggestion() {
    for (line, words) in [
        ("bnech", "'bench'"),
        ("--exmaple", "'--example'"),
        ("-d", "--day"),
        ("-d 26", "1 to 25"),
        ("-p 3", "1 to 2"),
        ("14", "'14'"),
        ("-é", "'-é'"),
        ("--record", "--record"),
        ("--all -d 1", "cannot be used"),
        ("-i a --example", "cannot be used"),
        ("check --record --set a=1", "cannot be used"),
        ("-d 1 -d 2", "multiple times"),
        ("--set row", "NAME=VALUE"),
        ("--json=1", "--json"),
    ] {
        assert!(matches!(read(None, line), Err(Stop::Usage(why)) if why.contains(words)), "{line}");
    }
}

#[test]
fn a_days_own_program_has_no_day_to_pick() {
    let day = Some("day07-x");
    for line in ["-d 14", "--all", "check --debug", "submit"] {
        assert!(matches!(read(day, line), Err(Stop::Usage(_))), "{line}");
    }
    assert!(read(day, "--order={} -d 14").is_ok());
    let text = help(day, "--help");
    assert!(text.contains("bench") && !text.contains("submit") && !text.contains("--day"));
}

#[test]
fn an_order_carries_a_command_whole() {
    for line in ["check -d 3 -p 2 -i é --set a=b --json", "--example", "--example 2", "-s x"] {
        let order = Order { command: read(None, line).ok(), ..Order::default() };
        let (received, _) = parse(Some("day03-x"), vec![order.to_word().unwrap().into()]).unwrap();
        assert_eq!(format!("{received:?}"), format!("{:?}", order.command.unwrap()));
    }
}
