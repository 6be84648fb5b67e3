//! The site commands that build a day or make one.

use crate::checkout::{Checkout, Run};
use crate::morning::{Morning, reply, right};

const PART1: &str = r#"<article class="day-desc"><h2>--- Day 3: Sleigh &amp; "Bells"\&#27;! ---</h2>
    <p>For example:</p><pre><code>3
4
</code></pre><p>That makes <code><em>7</em></code>.</p></article>"#;
const PART2: &str = r#"<p>Your puzzle answer was <code>11</code>.</p><article class="day-desc"><h2>--- Part Two ---</h2>
    <p>Multiply, as in</p><pre><code>2
6
</code></pre><p>to get <code><em>12</em></code>.</p></article>"#;
const SLEIGH: &str = "day03-sleigh-bells";

impl Morning {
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
        .says("It should give 12")
        .never_says("is a guess");
    assert!(!run.stdout.contains("That makes"));
    morning
        .aoc("submit", 1)
        .says("only a guess (it gives 7, not 12), and it is the same as part 1's answer");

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
        [reply(200, &format!("{PART1}{PART2}")), reply(500, ""), reply(200, "5\n6\n")],
    );
    let read = |file: &str| morning.checkout.read(&format!("{SLEIGH}/{file}"));
    morning
        .aoc("start -d 3 -y 2024", 1)
        .says("2024 day 3: the site answered with status 500")
        .never_says("token");
    morning.solve(("", ""));
    morning.aoc("start -d 3 -y 2024", 0).says("day03.txt");
    assert!(read("src/lib.rs").contains("product"));
    morning.aoc("submit -p 1", 0).prints("11 is the right answer");

    morning.aoc("example 2 --as 2", 0).says("It should give 12 for part 2");
    assert!(read("example2.txt") == "2\n6\n" && !read("example.answers").contains("12"));
    morning.checkout.write(&format!("{SLEIGH}/example.txt"), "mine");
    morning.aoc("example 1", 1).says("text of your own");
    morning.aoc("example 3", 2).says("has 2 blocks");
    assert_eq!(morning.requests().len(), 3);
}

#[test]
fn only_force_overrides_a_doubt_and_a_days_folder_picks_it() {
    let morning = Morning::new(Checkout::new(), [right()]);
    morning.aoc("submit -d 1 -p 1", 1).says("2020 day 1: only your own input");
    morning.download("inputs/2020/day01.txt", "8");
    morning.checkout.write("day01-sums/example2.txt", "1");
    morning.checkout.write("day01-sums/example2.answers", "part1: 2");
    morning.aoc("submit -d 1 -p 1", 1).says("fails an example. To send it anyway, add --force");
    Run::of(
        morning.command("submit --force").current_dir(morning.checkout.root.join("day01-sums")),
        0,
    )
    .says("warning: 2020 day 1: sending 8, though part 1 fails an example")
    .says("`cargo aoc read -p 2 -d 1 -y 2020` tries part 2 again");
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

#[test]
fn the_day_last_started_is_the_default() {
    let morning = Morning::new(Checkout::new(), [reply(200, PART1), reply(200, "5\n"), right()]);
    std::thread::scope(|scope| {
        scope.spawn(|| morning.aoc("start -d 3 -y 2016", 0));
        morning.aoc("start -d 3 -y 2016", 0);
    });
    morning.aoc("submit --answer 5", 0).says("`cargo aoc read -p 2 -d 3 -y 2016` tries");
    assert_eq!(morning.requests()[2], "POST /2016/day/3/answer level=1&answer=5");
    assert_eq!(morning.checkout.read("inputs/2016/day03.answers"), "part1: 5\n");
    morning.aoc("-y 2020", 0).prints("AOC 2020");
    morning.aoc("new -d 9 -y 2015 nine", 0);
    morning.aoc("", 1).says("day09-nine");
    std::fs::remove_dir_all(morning.checkout.root.join("day09-nine")).unwrap();
    morning.aoc("", 0).prints("AOC 2021");
    morning.checkout.write("inputs/2020/day01.txt", "1");
    morning.aoc("input -d 1 -y 2020", 0);
    morning.aoc("", 0).prints("AOC 2020");
}

#[test]
fn start_again_leaves_what_the_user_has_changed() {
    let page = reply(200, &format!("{PART1}{PART2}"));
    let morning = Morning::new(Checkout::new(), [page]);
    morning.checkout.write("inputs/2024/day03.txt", "<a b>\n");
    morning.aoc("start -d 3 -y 2024", 0).says("It should give 12");
    for example in ["3\n4\n", ""] {
        morning.checkout.write(&format!("{SLEIGH}/example.txt"), example);
        morning.checkout.write(&format!("{SLEIGH}/example.answers"), "");
        morning.aoc("start -d 3 -y 2024", 0).never_says("guess");
        assert_eq!(morning.checkout.read(&format!("{SLEIGH}/example.answers")), "");
    }
    assert_eq!(morning.checkout.read("inputs/2024/day03.txt"), "<a b>\n");
    assert_eq!(morning.requests().len(), 1);
}

#[test]
fn a_guess_that_the_accepted_solver_contradicts_becomes_a_comment() {
    let page = PART1.replace("That makes <code><em>7", "It is wrapped here, and makes <code><em>8");
    let morning = Morning::new(Checkout::new(), [reply(200, &page), reply(200, "5\n"), right()]);
    morning.aoc("start -d 3 -y 2024", 0);
    assert_eq!(morning.checkout.read(&format!("{SLEIGH}/example.txt")), "34\n");
    morning.solve(("", ""));
    let watch = crate::processes::Running::start(morning.command("watch"));
    assert!(watch.until("Part 1 : 5").contains("the answer on record is 8 (guessed)"));
    drop(watch);
    morning.aoc("submit", 1).says("fails an example");
    morning.aoc("submit --force", 0).says("dropped from part 1");
    assert!(
        morning
            .checkout
            .read(&format!("{SLEIGH}/example.answers"))
            .contains("\n# part1: 8\npart1: -\n")
    );
    morning.aoc("check -d 3", 0);
}

fn solved(answers: &[&str]) -> String {
    let part = |answer| {
        format!("<article>Sum.</article><p>Your puzzle answer was <code>{answer}</code>.</p>")
    };
    reply(200, &(answers.iter().map(part).collect::<String>() + "<article>More.</article>"))
}

#[test]
fn a_second_machine_gets_its_answers_from_the_site() {
    let input = || reply(200, "5\n2\n");
    let morning = Morning::new(
        Checkout::new(),
        [input(), input(), solved(&["7", "10"]), solved(&[]), solved(&["2"])],
    );
    morning.aoc("input --all", 0);
    for line in ["check", "check -d 1", "check -d 1 -i inputs/2020/day01.txt"] {
        let said = morning.aoc(line, line.contains("-i").into()).stderr;
        assert!(
            said.matches("--record").count() == 1 && said.matches("read --all").count() == 1,
            "{said}"
        );
        assert!(said.find("read --all") < said.find("--record"), "{said}");
    }
    let guess = "# Guessed from the page as 7. Correct it if it is wrong.\npart1: 7\n";
    morning.checkout.write("day01-sums/example.answers", guess);
    morning.checkout.write("inputs/2021/day02.answers", "part1: 99\n");
    let run = morning
        .aoc("read --all", 0)
        .says("2020 day 1: the site has accepted 7 for part 1 and 10 for part 2\n");
    assert_eq!(run.says("2021 day 2: the site has accepted no answer yet").stdout, "");
    assert_eq!(morning.checkout.read("day01-sums/example.answers"), guess);

    std::fs::remove_file(morning.checkout.root.join("inputs/2020/day01.answers")).unwrap();
    morning.aoc("read --all -y 2020", 0).never_says("2021");
    morning.aoc("read --all", 0).says("had 99 for part 1");
    morning.aoc("check", 0).never_says("read --all").prints("inputs/2020/day01.txt");
    assert_eq!(morning.requests()[2..], ["GET /2020/day/1", "GET /2021/day/2", "GET /2021/day/2"]);
}

#[test]
fn read_all_goes_on_past_a_failure_but_stops_at_a_dead_token() {
    let logged_out = reply(200, "<a href='/2020/auth/login'>[Log In]</a><article>Sum.</article>");
    let morning = Morning::new(Checkout::new(), [reply(503, ""), solved(&["2"]), logged_out]);
    morning
        .aoc("read --all", 1)
        .says("2020 day 1: the site answered with status 503")
        .says("accepted 2");
    morning.aoc("read --all", 1).says("expired").never_says("2021");
    assert_eq!(morning.requests().len(), 3);
}
