//! Each premise of a post, with real files, builds and runs.

use crate::checkout::{Checkout, DAY};
use crate::morning::{Morning, article, reply, right};
use crate::processes::Running;
use crate::terminal::Terminal;

const INPUT: &str = "inputs/2023/day07.txt";
const DOWNLOAD: &str = "10\n20\n30\n";
const STAR: &str =
    r#"{"version":1,"wait_until":0,"guesses":[{"part":1,"answer":"60","verdict":"right"}]}"#;
/// The file `bug` says what goes wrong, so that one build serves every case.
const SUMS: &str = r#"
fn sum(input: &str, part: u8) -> String {
    let bug = std::fs::read_to_string("bug").unwrap_or_default();
    let sum = input.lines().map(|line| line.parse::<u64>().unwrap()).sum::<u64>();
    println!("summing");
    while bug == "slow" && part == 1 || bug == "endless" && sum == 3 { std::thread::park() }
    match bug.split_once(' ') {
        Some(("gives", answer)) if sum != 3 => answer.to_owned(),
        Some(("unsteady", _)) if sum != 3 => std::process::id().to_string(),
        Some(("broken", _)) if part == 1 => "35".to_owned(),
        _ => (sum * u64::from(part)).to_string(),
    }
}
#[aoc(day7, part1)] fn part1(input: &str) -> String { sum(input, 1) }
#[aoc(day7, part2)] fn part2(input: &str) -> String { sum(input, 2) }"#;

fn morning(replies: impl IntoIterator<Item = String>) -> Morning {
    let morning = Morning::new(Checkout::with_day(SUMS), replies);
    morning.checkout.write_example("example", "1\n2\n", "part1: 3\npart2: 6");
    morning.download(INPUT, DOWNLOAD);
    morning
}

fn wrong() -> String {
    article("That's not the right answer.")
}

#[test]
fn each_premise_that_does_not_hold_is_a_question() {
    let morning = morning([]);
    let [own, misnamed] = ["example2.answers", "example_2.txt"].map(|name| format!("{DAY}/{name}"));
    for (file, text, doubt) in [
        (INPUT, "10\n20\n", "move the file aside and run `cargo aoc input -d 7 -y 2023`"),
        (INPUT, "1\n2\n", "day07.txt is not the input that the site gave you"),
        ("bug", "gives 3", "the same as an example's answer"),
        ("bug", "gives 18446744073709551615", "never this large"),
        ("bug", "gives 59.99999999", "never a fraction"),
        ("bug", "unsteady ", "has also given"),
        ("bug", "endless", "part 1 has not finished an example"),
        (&own, "input: x\npart1: ?", "part 1 fails an example"),
        (&misnamed, "4", "example_2.txt was not tried"),
    ] {
        morning.checkout.write(file, text);
        morning.aoc("submit", 1).says(doubt).says("add --force");
        assert_eq!(morning.checkout.read(file), text);
        if file.starts_with(DAY) {
            morning.aoc("check -d 7 -p 1 --record", 1).says("was not recorded");
        }
        std::fs::remove_file(morning.checkout.root.join(file)).unwrap();
        morning.checkout.write(INPUT, DOWNLOAD);
    }
    morning.checkout.write("inputs/2023/day07.guesses.json", STAR);
    morning.checkout.write("bug", "broken ");
    morning.aoc("submit", 1).says("part 1 now gives 35 on your input, but its star was for 60");
    assert!(morning.requests().is_empty());
}

#[test]
fn what_is_sound_goes_with_no_question_and_no_extra_request() {
    let morning = morning([wrong(), wrong(), right()]);
    for ending in ["txt.bak", "dot", "py", "out", "json", "txt:Zone.Identifier"] {
        morning.checkout.write(&format!("{DAY}/example.{ending}"), "4");
    }
    for (text, answer) in [("\u{feff}10\r\n20\r\n30\r\n", "12345e67"), ("10\n20\n30", "3,7,1,0")] {
        morning.checkout.write(INPUT, text);
        morning.checkout.write("bug", format!("gives {answer}"));
        let run = morning.aoc("submit", 1).says("is not the right answer");
        assert_eq!(run.stderr.matches("summing").count(), 2, "the repeat prints nothing");
    }
    morning.checkout.write("inputs/2023/day07.guesses.json", STAR);
    morning.checkout.write("bug", "slow");
    let run = morning.aoc("submit", 0).prints("120 is the right answer");
    assert_eq!(
        run.stderr.matches("part 1 on inputs/2023/day07.txt was slow, so it was stopped").count(),
        1
    );
    assert_eq!(morning.requests().len(), 3);
}

#[test]
fn an_input_that_was_pasted_is_fetched_once_and_compared() {
    let morning = morning([reply(500, ""), reply(200, DOWNLOAD), wrong()]);
    std::fs::remove_file(morning.checkout.root.join("inputs/2023/day07.digest.json")).unwrap();
    morning.checkout.write(INPUT, "10\n20\n");
    morning.aoc("submit", 1).says("could not be compared");
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("s submits 30");
    assert!(watch.press("s").shows("Send 30 for part 1 anyway?").contains("not the input"));
    assert_eq!(morning.checkout.read(INPUT), "10\n20\n");
    morning.checkout.write(INPUT, DOWNLOAD);
    watch.shows("s submits 60");
    // An `s` too soon after the last would count as a key that is held down.
    std::thread::sleep(std::time::Duration::from_secs(1));
    watch.press("s").shows("did not accept 60");
    let methods: String = morning.requests().iter().map(|request| &request[..1]).collect();
    assert_eq!(methods, "GGP");
}

#[test]
fn a_file_that_the_solver_reads_is_read_again_before_each_post() {
    let morning = morning([reply(500, "")]);
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("s submits 60");
    watch.press("s").shows("no verdict on 60");
    morning.checkout.write("bug", "gives 61");
    // An `s` too soon after the last would count as a key that is held down.
    std::thread::sleep(std::time::Duration::from_secs(1));
    watch.press("s").shows("the solver has also given 61");
    assert_eq!(morning.requests().len(), 1);
}

#[test]
fn another_accounts_token_during_the_wait_is_a_refusal() {
    let too_soon = article("You gave an answer too recently. You have 3s left to wait.");
    let morning = morning([too_soon, reply(200, "7\n")]);
    let submit = Running::start(morning.command("submit --wait --force"));
    submit.until("when the site's wait is over");
    morning.checkout.write("home/.config/aocd/token", "other");
    submit.until("another account");
    assert_eq!(morning.requests()[1..], ["GET /2023/day/7/input"]);
}

/// It writes `graph.dot` as it goes. The file `pace` has the milliseconds for each line, run by run.
const GRAPHING: &str = r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
    use std::io::Write;
    let paces = std::fs::read_to_string("pace").unwrap();
    let (pace, later) = paces.split_once(' ').unwrap_or((&paces, &paces));
    std::fs::write("pace", later).unwrap();
    let mut graph = std::fs::File::create("graph.dot").unwrap();
    for _ in 0..30 {
        writeln!(graph).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(pace.parse().unwrap()));
    }
    7
}"#;

#[test]
fn a_repeat_leaves_the_solvers_file_whole_or_the_user_is_told() {
    let morning = Morning::new(Checkout::with_day(GRAPHING), [(); 4].map(|()| reply(500, "")));
    morning.checkout.write_example("example", "", "");
    morning.download(INPUT, DOWNLOAD);
    for (paces, left) in [("13", "13"), ("40 41 42", "42"), ("101 1 2", "1 2")] {
        morning.checkout.write("pace", paces);
        morning.aoc("submit", 1).says("no verdict").never_says("stopped");
        assert_eq!(morning.checkout.read("graph.dot").lines().count(), 30);
        assert_eq!(morning.checkout.read("pace"), left);
    }
    morning.checkout.write("pace", "1 9000");
    let run = morning.aoc("submit", 1).says("no verdict");
    assert_eq!(run.stderr.matches("a repeat of part 1 was slow, so it was stopped").count(), 1);
}

#[test]
fn a_slow_run_is_not_repeated_however_much_it_prints() {
    let code = GRAPHING.replace("    7", r#"print!("{}", "flood\n".repeat(150_000)); 7"#);
    let morning = Morning::new(Checkout::with_day(&code), [reply(500, "")]);
    morning.checkout.write_example("example", "", "");
    morning.download(INPUT, DOWNLOAD);
    morning.checkout.write("pace", "101 9000");
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("s submits 7");
    assert!(!watch.press("s").shows("no verdict on 7").contains("stopped"));
    assert_eq!(morning.checkout.read("graph.dot").lines().count(), 30);
}
