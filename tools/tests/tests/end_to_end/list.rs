//! Picking a page's examples, on the board and with `example`.

use crate::checkout::{Checkout, DAY};
use crate::morning::{Morning, reply, right};
use crate::terminal::Terminal;

const PART1: &str = "<article><h2>--- Day 7: Camel Cards ---</h2>
    <p>A camel, for example:</p><pre><code>/\\/\\\n|  |\n</code></pre>
    <p>Add these:</p><pre><code>1\n2\n</code></pre><p>They make <code><em>3</em></code>.</p>
    <p>And these:</p><pre><code>4\n5\n</code></pre><p>They make <code><em>9</em></code>.</p>
    <ul><li><code>6 1</code> makes <code>7</code>.</li><li><code>8 8</code> makes <code>61</code>.</li></ul></article>";
const PART2: &str = "<article><p>Take these:</p><pre><code>2\n3\n</code></pre><p>They make <code><em>6</em></code>.</p>
    <p>And these:</p><pre><code>2\n4\n</code></pre><p>They make <code><em>8</em></code>.</p>
    <p>Or these:</p><pre><code>2\n5\n</code></pre></article>";
const SOLVER: &str = r#"fn numbers(input: &str) -> impl Iterator<Item = u32> { input.split_whitespace().map(|n| n.parse().unwrap()) }
    #[aoc(day7, part1)] fn part1(input: &str) -> u32 { println!("adding {input:?}"); numbers(input).sum() }
    #[aoc(day7, part2)] fn part2(input: &str) -> u32 { numbers(input).product() }"#;

fn started(page: &str, replies: impl IntoIterator<Item = String>) -> Morning {
    let morning = Morning::new(Checkout::new(), replies);
    morning.checkout.write("inputs/2023/day07.html", page);
    morning.download("inputs/2023/day07.txt", "10 20");
    morning.aoc("start -d 7 -y 2023", 0);
    morning.checkout.write_day(SOLVER);
    morning
}

fn answers(morning: &Morning, stem: &str) -> String {
    morning.checkout.read(&format!("{DAY}/{stem}.answers"))
}

#[test]
fn a_few_keys_put_a_pages_examples_in_use() {
    let morning = started(PART1, []);
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("the guess may be at fault: press a");
    watch.press("a").shows("> [x] /\\/\\⏎|  |");
    (0..5).fold(&watch, |watch, _| watch.press(" ")).shows("✗ 16");
    watch.press("\r").press("\x1b[200~16\x1b[201~").shows("answer: 16█");
    watch.press("\r").press("\r").press("0").press("\x1b").press("a").shows("✓ 4 of 4");

    watch.press("a").shows("> [x] 1⏎2");
    assert!(!watch.press("o").shows("adding \"1\\n2\"").contains("10 20"));
    watch.press("a").shows("o runs all again");
    assert!(!watch.press("o").shows("s submits 30").contains("panicked"));
    assert!(answers(&morning, "example").ends_with("input: 8 8\n# part1: 61\npart1: 16\n"));
    assert_eq!(answers(&morning, "example3"), "part1: 9\n");
    morning.aoc("check -d 7", 0);
    assert!(morning.requests().is_empty());
}

#[test]
fn after_a_star_a_failing_guess_is_dropped_whole_and_a_passing_one_is_kept() {
    let morning = started(PART1, [right(), reply(200, &format!("{PART1}{PART2}")), right()]);
    morning.aoc("submit --force", 0).says("dropped from both parts");
    assert_eq!(morning.aoc("--example", 0).never_says("panic").stdout, "");

    morning.aoc("example 5 --as 2", 0);
    morning.aoc("example 4 --as 3", 0);
    assert!(answers(&morning, "example2").ends_with("\npart2: 8\n"));
    morning.aoc("submit", 0);
    assert_eq!(
        [answers(&morning, "example2"), answers(&morning, "example3")],
        ["part2: 8\n", "part2: 6\n"]
    );
    morning.aoc("example 6 --as 4", 0).says("No answer was found");
}

#[test]
fn start_finishes_a_guess_that_was_cut_short_and_example_lists_the_rows() {
    let morning = started(PART1, []);
    std::fs::remove_file(morning.checkout.root.join("inputs/2023/day07.guessed")).unwrap();
    morning.checkout.write(&format!("{DAY}/example.answers"), "# mine\r\npart1:\r\n");
    morning.aoc("start -d 7 -y 2023", 0);
    let finished = answers(&morning, "example");
    assert!(finished.starts_with("# mine\r\n") && finished.ends_with("\r\npart1: 9\r\n"));

    let rows = morning.aoc("example --json", 0).records();
    assert!(rows.len() == 5 && rows[1]["text"] == "1\n2\n" && rows[1]["answer"] == "3");
    morning.aoc("example", 0).prints("[ ]   3      4⏎5");
}

#[test]
fn any_star_ends_the_guess() {
    let passing = PART1.replace("/\\/\\\n|  |", "8\n1");
    let solved =
        |page: &str| reply(200, &format!("{page}<p>Your puzzle answer was <code>30</code>.</p>"));
    for (page, is_kept) in [(PART1, false), (&*passing, true)] {
        for (line, replies) in [("submit --answer 30", right()), ("read --refresh", solved(page))] {
            let morning = started(page, [replies]);
            morning.aoc(line, 0);
            let now = answers(&morning, "example");
            assert!(!now.contains("Guessed") && now.starts_with("part1: 9") == is_kept, "{now}");
            // A dropped guess has no row.
            assert_eq!(morning.aoc("check -d 7", 0).stdout.contains("example"), is_kept);
        }
    }
}

#[test]
fn a_guess_stays_as_it_is_unless_the_solver_is_right_on_the_input() {
    let unwritten = "#[aoc(day7, part1)] fn part1(_: &str) -> Result<u8, common::Error> { Err(common::Error::unsolved()) }";
    let wrong = "#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }";
    let panics = "#[aoc(day7, part1)] fn part1(_: &str) -> u8 { todo!() }";
    let named = &format!("{wrong} #[aoc(day7, part1, other)] fn other(_: &str) -> u8 {{ 30 }}");
    let slow = r#"#[aoc(day7, part1)] fn part1(text: &str) -> u8 { while text == "10 20" { std::thread::park() } 1 }"#;
    for code in ["fn (", unwritten, wrong, panics, named, slow] {
        let morning = started(PART1, [right()]);
        let before = answers(&morning, "example");
        morning.checkout.write_day(code);
        let line = if code == named { "submit -s other --force" } else { "submit --answer 30" };
        let run = morning.aoc(line, 0).never_says("dropped");
        assert_eq!(run.stderr.contains("day07.txt was slow, so it was stopped"), code == slow);
        assert_eq!(answers(&morning, "example"), before);
    }
}

#[test]
fn a_text_with_a_wrong_answer_is_dropped_from_part_1_alone() {
    let page = PART1.replace("/\\/\\\n|  |", "2\n4");
    let part2 = "<article><p>Multiply them, to get <code><em>8</em></code>.</p></article>";
    let morning = started(&page, [right(), reply(200, &format!("{page}{part2}"))]);
    morning
        .aoc("submit --force", 0)
        .says("dropped from part 1")
        .says("It should give 8 for part 2");
    assert_eq!(morning.aoc("--example", 0).answers(), ["8"]);
}

/// An older puzzle, which emphasises no answer. Its block is no example.
const PLAIN: &str = "<article><h2>--- Day 7: Camel Cards ---</h2>
    <p>For example:</p><pre><code>camels: 1\n</code></pre><p>You have 1 camel.</p></article>";

#[test]
fn a_star_supplies_no_answer_so_a_stricter_parser_keeps_it() {
    let morning = started(PLAIN, [right()]);
    morning.checkout.write_day(&SOLVER.replace("unwrap()", "unwrap_or(0)"));
    morning.aoc("submit", 0);
    assert!(answers(&morning, "example").starts_with("part1: ?\n"));
    morning.checkout.write_day(SOLVER);
    morning.aoc("check -d 7", 0);
    morning.aoc("report -d 7", 0);
    assert!(morning.checkout.read("README.md").contains("| ⭐ |"));
}

#[test]
fn a_guess_that_was_made_after_the_star_counts_for_nothing_against_it() {
    let morning = Morning::new(
        Checkout::new(),
        [(); 2].map(|()| {
            reply(200, &format!("{PART1}<p>Your puzzle answer was <code>30</code>.</p>"))
        }),
    );
    let checkout = &morning.checkout;
    morning.download("inputs/2023/day07.txt", "10 20");
    morning.aoc("start -d 7 -y 2023", 0);
    checkout.write_day(&SOLVER.replace(".sum()", ".count() as u32"));
    morning.aoc("check -d 7", 1).says("error: Day 7 - Part 1 on day07-camel-cards/example.txt");

    checkout.write_day(SOLVER);
    for line in ["check -d 7", "check -d 7 --example", "check -d 7 -p 1 --record"] {
        morning.aoc(line, 0).says("only a guess").never_says("error");
    }
    checkout.write("inputs/2023/day07.answers", "part1: -");
    morning.aoc("read --all -y 2023", 0);
    morning.aoc("check -d 7", 1);
    checkout.edit("inputs/2023/day07.answers", "part1: -", "part1: 30");
    checkout.cargo(&format!("test -p {DAY}"), 101).prints("only a guess").prints("`part1: -`");
    let has_its_star = |status| {
        morning.aoc("report -d 7", status);
        checkout.read("README.md").contains("| ⭐ |")
    };
    assert!(has_its_star(0));
    std::fs::remove_dir_all(checkout.root.join("inputs")).unwrap();
    assert!(has_its_star(0) && !checkout.read("README.md").contains("part failed"));
    checkout.write(&format!("{DAY}/example.answers"), "part1: 9");
    assert!(!has_its_star(1), "the user's own example still counts");
}

#[test]
fn a_save_before_the_verdict_leaves_the_guess_as_it_is() {
    let page = PART1.replace("/\\/\\\n|  |", "8\n1");
    for (is_saved, left) in [(true, "# Guessed"), (false, "part1: 9")] {
        let morning = started(&page, [right()]);
        // While we hold this lock, the post is on its way.
        let turn =
            std::fs::File::create(morning.checkout.root.join("inputs/2023/day07.submit.lock"));
        let turn = turn.unwrap();
        turn.lock().unwrap();
        let watch = Terminal::start(&morning.command("watch"));
        watch.shows("s submits 30");
        watch.press("s").until("the post", || {
            Some(()).filter(|()| {
                watch.text().contains("sending 30") && !watch.text().contains("x calls")
            })
        });
        if is_saved {
            morning.checkout.write_day(&SOLVER.replace(".sum()", ".map(|n| n / 10 * 10).sum()"));
        }
        drop(turn);
        watch.shows("has accepted 30");
        assert!(answers(&morning, "example").starts_with(left), "{}", answers(&morning, "example"));
    }
}

#[test]
fn a_shipped_day_is_said_to_be_solved_and_its_example_is_no_guess() {
    let morning = started(PART1, []);
    let checkout = &morning.checkout;
    std::fs::remove_file(checkout.root.join("inputs/2023/day07.guessed")).unwrap();
    checkout.write(&format!("{DAY}/example.answers"), "part1: 9");
    checkout.edit(&format!("{DAY}/Cargo.toml"), "version.workspace = true", "version = '1.0.0'");
    checkout.edit(".cargo/config.toml", "day14-regolith@", &format!("{DAY}@"));
    morning
        .aoc("start -d 7 -y 2023", 0)
        .says("solved already")
        .never_says("guess")
        .never_says("solve it in");
    let board =
        Terminal::start(&morning.command("start -d 7 -y 2023")).shows("waits for the examples");
    assert!(board.rsplit_once("── 2023 day 7").unwrap().1.contains("solved already"), "{board}");
}

#[test]
fn an_empty_short_example_runs() {
    let morning = started(PART1, []);
    morning.checkout.write_example("example", "1 2", "part1: 3\n\ninput:\npart1: 0");
    Terminal::start(&morning.command("watch")).shows("✓ 2 of 2");
    morning.aoc("check -d 7", 0).prints("example:3").never_says("empty");
}
