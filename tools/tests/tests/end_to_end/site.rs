//! The site commands that build a day or make one.

#[path = "../../../site/tests/site/stand_in.rs"]
mod stand_in;

use std::env;
use std::path::Path;
use std::process::Command;

use stand_in::{StandIn, article, reply};

use crate::checkout::{Checkout, Run};
use crate::processes::Running;
use crate::terminal::Terminal;

const PART1: &str = r#"<article class="day-desc"><h2>--- Day 3: Sleigh &amp; "Bells"\&#27;! ---</h2>
    <p>For example:</p><pre><code>3
4
</code></pre><p>That makes <code><em>7</em></code>.</p></article>"#;
const PART2: &str = r#"<p>Your puzzle answer was <code>11</code>.</p><article class="day-desc"><h2>--- Part Two ---</h2>
    <p>Multiply, as in</p><pre><code>2
6
</code></pre><p>to get <code><em>12</em></code>.</p></article>"#;
const SLEIGH: &str = "day03-sleigh-bells";

struct Morning {
    checkout: Checkout,
    site: StandIn,
}

impl Morning {
    fn new(checkout: Checkout, replies: impl IntoIterator<Item = String>) -> Self {
        checkout.write("home/.config/aocd/token", "secret");
        Self { checkout, site: StandIn::new(replies) }
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.checkout.command(&format!("advent {line}"));
        // Cargo must still find its own folders once the home folder is swapped.
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command.env(
                name,
                env::var_os(name).unwrap_or_else(|| {
                    Path::new(&env::var_os("HOME").unwrap()).join(folder).into()
                }),
            );
        }
        self.site.confine(&mut command, &self.checkout.root.join("home"));
        command
    }

    #[track_caller]
    fn aoc(&self, line: &str, status: i32) -> Run {
        Run::of(&mut self.command(line), status)
    }

    fn requests(&self) -> Vec<String> {
        let summary = |request: &String| {
            request.split(" HTTP/").next().unwrap().to_owned()
                + " "
                + request.rsplit('\n').next().unwrap()
        };
        self.site.requests().iter().map(|request| summary(request).trim().to_owned()).collect()
    }

    /// Gives the started day the source of the small day that adds and multiplies.
    fn solve(&self, change: (&str, &str)) {
        let source = self
            .checkout
            .read("day01-sums/src/lib.rs")
            .replace("(day1", "(day3")
            .replace("2020", "2024");
        self.checkout.write(&format!("{SLEIGH}/src/lib.rs"), source.replace(change.0, change.1));
    }
}

#[test]
fn two_stars_take_five_requests() {
    let right = || article("That's the right answer!");
    let morning = Morning::new(
        Checkout::new(),
        [
            reply(200, PART1),
            reply(200, "5\n6\n"),
            right(),
            reply(200, &format!("{PART1}{PART2}")),
            right(),
        ],
    );
    let read = |file: &str| morning.checkout.read(&format!("{SLEIGH}/{file}"));
    morning
        .aoc("start -d 3 -y 2024", 0)
        .prints("That makes 7.")
        .says("is a guess")
        .says("  | 3\n  | 4\nIt should give 7");
    assert!(read("Cargo.toml").contains(r#"day 3: Sleigh & \"Bells\"\\!""#));
    assert_eq!(read("example.txt"), "3\n4\n");
    let files = std::fs::read_dir(morning.checkout.root.join(SLEIGH)).unwrap();
    assert!(
        files.flatten().all(|file| !file.file_name().to_string_lossy().starts_with('.')),
        "nothing is hidden"
    );
    morning.aoc("submit", 1).says("2024 day 3: part 1 gave no answer");

    morning.solve((".sum()", ".sum::<u32>() + 1"));
    morning.aoc("submit", 1).says("12 was not sent, as part 1 fails an example");
    morning.solve((".product()", ".sum()"));
    let run = morning
        .aoc("submit", 0)
        .prints("11 is the right answer")
        .prints("Multiply")
        .says("It should give 12");
    assert!(!run.stdout.contains("That makes"));
    morning.aoc("submit", 1).says("fails an example, and it is the same as part 1's answer");

    morning.solve(("", ""));
    morning.aoc("submit", 0).prints("30 is the right answer for 2024 day 3, part 2");
    morning.aoc("start -d 3 -y 2024", 0).never_says("guess");
    assert_eq!(morning.aoc("check -d 3", 0).stdout.matches("**").count(), 2);
    assert_eq!(
        morning.requests(),
        [
            "GET /2024/day/3",
            "GET /2024/day/3/input",
            "POST /2024/day/3/answer level=1&answer=11",
            "GET /2024/day/3",
            "POST /2024/day/3/answer level=2&answer=30"
        ]
    );
}

#[test]
fn start_resumes_and_a_guess_can_be_corrected() {
    let morning = Morning::new(
        Checkout::new(),
        [reply(200, &format!("{PART1}{PART2}")), reply(503, ""), reply(200, "5\n6\n")],
    );
    let read = |file: &str| morning.checkout.read(&format!("{SLEIGH}/{file}"));
    morning.aoc("start -d 3 -y 2024", 1).says("2024 day 3: the site answered with status 503");
    morning.solve(("", ""));
    std::fs::remove_file(morning.checkout.root.join(SLEIGH).join("example.answers")).unwrap();
    morning.aoc("start -d 3 -y 2024", 0).says("It should give 7").says("It should give 12");
    assert!(read("src/lib.rs").contains("product"));
    morning.aoc("submit -p 1", 0).prints("11 is the right answer");

    morning.aoc("read --blocks", 0).prints("[block 2]\n2\n6");
    morning.aoc("example 2 --as 2", 0).says("no answer for part 1, and 12 for part 2");
    assert!(read("example2.txt") == "2\n6\n" && !read("example.answers").contains("12"));
    morning.checkout.write(&format!("{SLEIGH}/example.txt"), "mine");
    morning.aoc("example 1", 1).says("text of your own");
    morning.aoc("example 3", 2).says("has 2 blocks");
    assert_eq!(morning.requests().len(), 3);
}

#[test]
fn a_named_part_is_sent_in_doubt_and_a_days_folder_picks_it() {
    let morning = Morning::new(Checkout::new(), [article("That's the right answer!")]);
    morning.aoc("submit -d 1 -p 1", 1).says("2020 day 1: only your own input");
    morning.checkout.write("inputs/2020/day01.txt", "8");
    morning.checkout.write("day01-sums/example2.txt", "1");
    morning.checkout.write("day01-sums/example2.answers", "part1: 2");
    Run::of(
        morning.command("submit -p 1").current_dir(morning.checkout.root.join("day01-sums")),
        0,
    )
    .says("warning: 2020 day 1: sending 8, though part 1 fails an example")
    .says("`cargo aoc read -p 2` tries part 2 again");
    assert_eq!(morning.requests()[0], "POST /2020/day/1/answer level=1&answer=8");
    assert_eq!(morning.checkout.read("inputs/2020/day01.answers"), "part1: 8\n");
}

#[test]
fn input_fetches_every_day_or_makes_one() {
    let morning = Morning::new(
        Checkout::new(),
        [reply(404, ""), reply(200, "1\n"), reply(200, "2\n"), reply(200, PART1), reply(400, "")],
    );
    morning.aoc("input -a", 1).says("2020 day 1: the site has not unlocked it").says("day02.txt");
    morning.aoc("input -g -d 3 -y 2024", 0).says("created day03-sleigh-bells");
    morning.checkout.write("inputs/2021/day02.txt", "");
    assert_eq!(morning.aoc("input --all", 1).stderr.matches("expired").count(), 1);
    assert_eq!(morning.requests().len(), 5);
}

/// A solver that gives its answer once there is a file named `go`.
const GATED: &str = r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
    eprintln!("at the gate");
    while !std::path::Path::new("go").exists() { std::thread::sleep(std::time::Duration::from_millis(1)) }
    1
}"#;

#[test]
fn a_killed_submit_posts_nothing() {
    let morning = Morning::new(Checkout::with_day(GATED), [article("That's the right answer!")]);
    morning.checkout.write("inputs/2023/day07.txt", "a");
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
    let morning = Morning::new(Checkout::new(), [article("That's the right answer!")]);
    morning.checkout.write("inputs/2020/day01.txt", "8");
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
