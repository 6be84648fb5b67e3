//! A past puzzle's examples, from a made-up table for a made-up page.

use std::fs;

use crate::checkout::{Checkout, DAY};
use crate::morning::{Morning, reply, right};
use crate::terminal::Terminal;

const PART1: &str = "<article><h2>--- Day 7: Camel Cards ---</h2><p>Add the loads.</p>
    <p>A camel, for example:</p><pre><code>/\\/\\\n</code></pre>
    <ul><li><code>1 2</code> and <code>3 0</code> make <code>3</code>, not <code>4</code>.</li>
    <li><code>2 4</code> makes six.</li></ul>
    <pre><code>Loads:\n4\n5\n</code></pre><p>With a saddle of 1, they make <code><em>10</em></code>.</p></article>";
const PART2: &str =
    "<article><p>Multiply them: <code>2 4</code> makes 8, and <code>7 7</code> makes 49.
    With no saddle, the loads above make 20.</p></article>";
const ROWS: &str =
    "part1 <1 2> 3\npart1 <3 0> 3\npart1 <2 4> 6\npart1 <Loads:\n4\n5>:2-3 10 saddle=1/0
    part2 <2 4> 8\npart2 <7 7> 49\npart2 <Loads:\n4\n5>:2-3 20";
const READER: &str = r#"let saddle: usize = common::setting("saddle", 0);"#;
const SOLVER: &str = r#"fn loads(input: &str) -> impl Iterator<Item = usize> { input.split_whitespace().map(|n| n.parse().unwrap()) }
    #[aoc(day7, part1)] fn part1(input: &str) -> usize { READER saddle + loads(input).sum::<usize>() }
    #[aoc(day7, part2)] fn part2(input: &str) -> usize { loads(input).product() }"#;

/// In `rows`, each text between `<` and `>` stands for its digest.
fn morning(rows: &str, page: &str, replies: impl IntoIterator<Item = String>) -> Morning {
    let mut morning = Morning::new(Checkout::new(), replies);
    for (index, text) in
        format!("2023 day 7 <Add the loads.>\n{rows}").split(['<', '>']).enumerate()
    {
        let digest = judge::sha256(&format!("{text}\n"));
        morning.table += if index % 2 == 1 { &digest[..8] } else { text };
    }
    morning.checkout.write("inputs/2023/day07.html", page);
    morning.download("inputs/2023/day07.txt", "10 20");
    morning
}

const START: &str = "start -d 7 -y 2023";

fn two_stars() -> [String; 3] {
    [right(), reply(200, &format!("{PART1}{PART2}")), right()]
}

fn all_answers(morning: &Morning) -> String {
    let read =
        |stem| fs::read_to_string(morning.checkout.root.join(format!("{DAY}/{stem}.answers")));
    ["example", "example2", "example3"].map(|stem| read(stem).unwrap_or_default()).concat()
}

fn solve(morning: &Morning) {
    morning.checkout.write_day(&SOLVER.replace("READER", READER));
}

#[test]
fn each_part_gets_its_own_examples_and_its_star_settles_them() {
    let morning = morning(ROWS, PART1, two_stars());
    morning.aoc(START, 0).says("  3 0 should give 3\n").says(READER).never_says("49");
    solve(&morning);
    assert_eq!(morning.checkout.read(&format!("{DAY}/example.txt")), "4\n5\n");
    assert_eq!(morning.aoc("--example", 0).answers(), ["10", "3", "3", "6", "8"]);
    morning.checkout.cargo(&format!("test -p {DAY}"), 0).prints("4 passed; 0 failed");
    let rows = morning.aoc("example --json", 0).records();
    let listed = rows.iter().map(|row| format!("{} {}", row["answer"], row["is_used"]));
    let expected = r#""3" true,"3" true,"6" true,"10" true,"10" false,"10" false"#;
    assert_eq!(listed.collect::<Vec<_>>().join(","), expected);

    morning.aoc("submit", 0).says("  7 7 should give 49\n").never_says("dropped");
    assert_eq!(all_answers(&morning).matches("Guessed").count(), 3);
    assert_eq!(morning.aoc("--example", 0).answers(), ["10", "3", "3", "6", "8", "49", "20"]);
    morning.aoc("submit", 0);
    assert!(!all_answers(&morning).contains("Guessed"), "{}", all_answers(&morning));
    morning.checkout.cargo(&format!("test -p {DAY}"), 0).prints("7 passed; 0 failed; 0 ignored");
}

#[test]
fn a_solver_that_ignores_a_setting_is_told_the_line_and_asked_once() {
    let morning = morning(ROWS, PART1, two_stars());
    morning.aoc(START, 0);
    morning.checkout.write_day(&SOLVER.replace("READER saddle +", ""));
    morning.aoc("check -d 7", 1).says(READER);
    morning.aoc("submit", 1).says("only a guess").says(READER);
    let watch = Terminal::start(&morning.command("watch"));
    assert!(watch.shows("s submits 30 for part 1, in doubt").contains(READER));
    watch.press("s").shows("anyway?");
    watch.press("y").shows("s submits 200 for part 2 ·");
    morning.aoc("check -d 7", 0);
}

#[test]
fn a_row_from_the_list_brings_its_setting() {
    let morning = morning(ROWS, PART1, []);
    morning.aoc("new -d 7 -y 2023 camel-cards", 0);
    morning.checkout.write_example("example", "9 9", "part1: 18");
    morning.aoc(START, 0).never_says("should give");
    assert_eq!(all_answers(&morning), "part1: 18");
    solve(&morning);
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("s submits 30");
    watch.press("a").shows("(saddle 1) 4⏎5");
    watch.press("kkk").press(" ").press("a").shows("✓ 2 of 2");
    assert!(all_answers(&morning).ends_with("set saddle: 1\npart1: 10\n"));
}

#[test]
fn a_second_machine_brings_back_no_row_and_adds_those_of_part_2() {
    let morning = morning(ROWS, PART1, []);
    let (checkout, file) = (&morning.checkout, format!("{DAY}/example.answers"));
    let start_elsewhere = || {
        fs::remove_file(checkout.root.join("inputs/2023/day07.guessed")).ok();
        morning.aoc(START, 0).never_says("no example")
    };
    morning.aoc(START, 0);
    checkout.edit(&file, "part1: 3", "part1: -");
    checkout.edit(&file, "input: 3 0", "input: 3 0 0");
    checkout.edit(&file, "part1: 6", "part1: 6\npart2: -");
    let mine = all_answers(&morning);
    start_elsewhere();
    assert_eq!(all_answers(&morning), mine);

    checkout.write("inputs/2023/day07.html", format!("{PART1}{PART2}"));
    start_elsewhere().says("7 7 should give 49").never_says("2 4 should");
    assert!(checkout.read(&file).contains(&mine));

    // With all the rows deleted, only the comments at the top are left.
    let marks: Vec<String> = checkout.read(&file).lines().take(2).map(str::to_owned).collect();
    checkout.write_example("example", "", &marks.join("\n"));
    checkout.write_example("example2", "", "");
    start_elsewhere().never_says("should give");
}

#[test]
fn a_page_with_no_example_gets_a_note_and_another_page_gets_the_guess() {
    let none = morning("", PART1, []);
    none.aoc(START, 0).says("the page has no example for part 1").says("Press `a`");
    assert_eq!(none.checkout.read(&format!("{DAY}/example.txt")), "");
    drop(none);

    let other = morning(ROWS, &PART1.replace("Add the", "Sum the"), []);
    other.aoc(START, 0).says("is a guess").never_says("1 2 should");
    fs::remove_file(other.checkout.root.join("inputs/2023/day07.guessed")).unwrap();
    other.checkout.write_example("example", "", "input: 1 2\npart1: 3");
    other.aoc(START, 0).never_says("guess");
}

#[test]
fn part_2s_examples_come_when_read_shows_its_text() {
    let morning = morning(ROWS, PART1, [reply(200, &format!("{PART1}{PART2}"))]);
    morning.aoc(START, 0);
    morning.aoc("read --refresh", 0).prints("Multiply").says("7 7 should give 49");
    morning.aoc("read", 0).never_says("should give");
}

#[test]
fn a_guess_by_the_rules_stays_dropped_on_a_second_machine_too() {
    let part2 = "<article><p>For example:</p><pre><code>7\n7\n</code></pre><p><code><em>49</em></code></p></article>";
    let morning = morning(ROWS, &(PART1.replace("Add the", "Sum the") + part2), []);
    morning.aoc(START, 0).says("example2.txt");
    morning.checkout.edit(&format!("{DAY}/example2.answers"), "part2: 49", "part2: -");
    let mine = all_answers(&morning);
    fs::remove_file(morning.checkout.root.join("inputs/2023/day07.guessed")).unwrap();
    morning.aoc(START, 0);
    assert_eq!(all_answers(&morning), mine);
}

#[test]
fn a_day_that_has_both_stars_gets_examples_only_while_it_is_unwritten() {
    let was = |answer| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>");
    let morning =
        morning(ROWS, PART1, [reply(200, &format!("{PART1}{}{PART2}{}", was(30), was(200)))]);
    morning.aoc(START, 0);
    solve(&morning);
    for line in ["read --refresh", "read", START] {
        morning.aoc(line, 0).never_says("should give");
    }
    assert!(!all_answers(&morning).contains("Guessed"));

    fs::remove_dir_all(morning.checkout.root.join(DAY)).unwrap();
    morning.aoc("new -d 7 -y 2023 camel-cards", 0);
    morning.aoc(START, 0).says("1 2 should give 3").says("7 7 should give 49");
}

#[test]
fn a_known_example_is_not_replaced_by_another_block() {
    let morning = morning("part1 </\\/\\> 1", PART1, []);
    morning.aoc(START, 0);
    morning.aoc("example 2", 1).says("holds a known example");
}

#[test]
fn an_answer_is_never_put_under_other_settings_than_its_own() {
    let morning = morning(&ROWS.replace(" 20", " 20 reins=2/3"), PART1, two_stars());
    morning.aoc(START, 0);
    let mine = "set saddle: 1\npart1: 10\n";
    morning.checkout.write_example("example", "4\n5\n", mine);
    solve(&morning);
    morning.aoc("submit", 0).says(r#"common::setting("reins", 3)"#);
    assert!(
        morning
            .checkout
            .read(&format!("{DAY}/example.answers"))
            .contains(&format!("{mine}\ninput"))
    );
    assert!(morning.checkout.read(&format!("{DAY}/example2.answers")).contains("set reins: 2"));
}

#[test]
fn a_day_made_with_new_gets_its_examples_at_its_first_start() {
    let was = |answer| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>");
    let solved = || reply(200, &format!("{PART1}{}{PART2}{}", was(30), was(200)));
    let wrong_level = crate::morning::article("You don't seem to be solving the right level.");
    for (replies, first, has_part2) in [
        (vec![solved()], "--version", false),
        (two_stars().to_vec(), "submit", true),
        (vec![wrong_level, solved()], "submit", false),
    ] {
        let is_finished_here = replies.len() == 2;
        let morning = morning(ROWS, PART1, replies);
        fs::remove_file(morning.checkout.root.join("inputs/2023/day07.html")).unwrap();
        morning.aoc("new -d 7 -y 2023 camel-cards", 0);
        solve(&morning);
        assert_eq!(morning.aoc(first, 0).stderr.contains("should give 49"), has_part2);
        assert_eq!(morning.aoc(START, 0).stderr.contains("1 2 should give 3"), !is_finished_here);
    }
}
