use std::time::{Duration, Instant};

use judge::{Choices, Posted, Running};
use launcher::snapshot::Snapshot;
use store::calendar::Puzzle;
use store::examples::Example;
use store::records::{Outcome, Run};
use store::verdicts::Verdict::{self, *};

use super::*;
use crate::keys::Key;

pub fn example(label: &str, answers: &str) -> Example {
    let answers = store::answers::parse(label, answers).unwrap().remove(0).answers;
    Example {
        name: label.into(),
        label: label.into(),
        text: label.into(),
        answers,
        ..Example::default()
    }
}

pub fn run(part: u8, answer: &str) -> Run {
    let failed = Run::failed(part, String::new());
    match answer {
        "unwritten" => Run { outcome: Outcome::Unwritten, ..failed },
        "panic" => Run { panicked_at: Some("day04/src/lib.rs:31:5".into()), ..failed },
        _ => Run {
            answer: Ok(answer.into()),
            runner: Duration::from_micros(35 + 3 * u64::from(part)),
            ..failed
        },
    }
}

pub fn text_of(lines: Vec<Line>) -> String {
    let line = |line: Line| {
        line.into_iter().map(|(_, text)| text).collect::<String>().trim_end().to_owned() + "\n"
    };
    lines.into_iter().map(line).collect()
}

/// 2022's day 4, built, with one example and an input.
fn board(answers: &str) -> Board {
    let facts = Facts {
        examples: vec![example("example", answers)],
        input: example("input", ""),
        ..Facts::blank(Puzzle { year: 2022, day: 4 })
    };
    let mut board = Board::new(Driver::new(facts, Choices::default()));
    board.driver.built(BuildState::Ready, Snapshot::default());
    board.status.title = "Camp Cleanup".into();
    board
}

impl Board {
    fn save(&mut self, change: impl FnOnce(&mut Facts)) -> &mut Self {
        let mut facts = self.desk().facts.clone();
        change(&mut facts);
        self.see(facts, false);
        self
    }

    fn site_said(&mut self, part: u8, answer: &str, verdict: Verdict, wait_until: u64) {
        self.save(|facts| {
            facts.input.answers.verdicts.take_note(part, answer, verdict, wait_until)
        });
    }

    fn turn(&mut self, now: Instant, clock: u64) -> judge::Work {
        let facts = self.desk().facts.clone();
        self.driver.turn((now, clock), true, |_| facts)
    }

    fn start_run(&mut self, now: Instant) -> Option<Running> {
        self.turn(now, 100).run
    }

    /// Does the next runs, which give these answers. Returns which runs they were.
    fn give(&mut self, answers: &[&str]) -> String {
        let run = |answer: &&str| {
            let running = self.start_run(Instant::now() + Duration::from_secs(1)).unwrap();
            self.driver.ran(running.ticket, Ok(vec![run(running.key.part, answer)]));
            format!("{} {}", running.name, running.key.part)
        };
        answers.iter().map(run).collect::<Vec<_>>().join(", ")
    }

    fn text(&mut self, width: usize, height: usize) -> String {
        text_of(self.draw(width, height, Instant::now(), 100))
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.text(80, 23).contains(words), "no {words:?} in:\n{}", self.text(80, 23));
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.text(80, 23);
            self.press(if key == '\n' { Key::Enter } else { Key::Char(key) }, Instant::now());
        }
        self
    }

    /// Takes a post as far as it goes. A repeat agrees, and the other part earns its star.
    fn sends(&mut self, clock: u64) -> Option<String> {
        loop {
            let work = self.turn(Instant::now() + Duration::from_secs(1), clock);
            let Some(check) = work.run.filter(|run| run.role.is_check()) else {
                return work.post?.answer;
            };
            let (facts, part) = (&self.desk().facts, check.key.part);
            let known = self.desk().trial(part, &facts.input).answer();
            let again = run(part, known.or(facts.verdicts().accepted(part)).unwrap());
            self.driver.ran(check.ticket, Ok(vec![again]));
        }
    }

    #[track_caller]
    fn asks(&mut self, words: &str) -> &mut Self {
        assert_eq!(self.keys("s").sends(100), None);
        self.shows(words).shows("anyway? [y/N]")
    }

    fn offer(&self) -> Option<Offer> {
        offer(&self.desk().judge()).cloned()
    }

    fn is_idle(&self) -> bool {
        self.desk().judge().wanted.is_empty()
    }
}

fn after_one_star() -> Board {
    let mut board = board("part1: 2\npart2: 4");
    board.site_said(1, "521", Right, 0);
    assert_eq!(board.give(&["4", "804", "2", "521"]), "example 2, input 2, example 1, input 1");
    board
}

#[test]
fn the_docs_show_the_board_as_it_is() {
    let drawn = after_one_star().text(80, 23);
    assert!(
        drawn.contains("★ 521      38.0 µs\n") && drawn.contains("\ns submits 804 for part 2 · a")
    );
    for page in ["README.md", "docs/watch.md"] {
        let text = std::fs::read_to_string(format!("../../{page}")).unwrap_or_default();
        // The README is the user's to rewrite.
        let is_rewritten = page == "README.md" && !text.contains("s submits");
        assert!(is_rewritten || text.contains(&drawn), "{page} needs:\n{drawn}");
    }
}

#[test]
fn a_failing_example_spares_the_input_but_an_unwritten_part_does_not() {
    let mut board = board("part1: 4\npart2: 5");
    assert_eq!(board.give(&["3", "unwritten", "unwritten"]), "example 1, example 2, input 2");
    assert!(board.shows("✗ 3, not 4").shows("not written").is_idle() && board.offer().is_none());
    assert_eq!(board.shows("i input anyway").keys("i").give(&["9"]), "input 1");
    board.asks("as part 1 fails an example.\nMend the solver").shows("Send 9 for part 1");
}

#[test]
fn i_passes_an_example_that_never_ends() {
    let mut board = board("part1: 4");
    board.save(|facts| facts.examples.push(example("example2", "part1: 5")));
    board.start_run(Instant::now());
    assert_eq!(board.keys("i").give(&["9"]), "input 1");
    assert_eq!(board.keys("s").sends(100), None);
    board.shows("sending 9").start_run(Instant::now() + Duration::from_secs(4));
    board.shows("has not finished an example");
}

#[test]
fn several_examples_are_counted_and_a_failure_is_named() {
    let mut board = board("part1: 2\npart2: 4");
    board.save(|facts| facts.examples.push(example("example2", "part1: 5\npart2: 6")));
    board.give(&["2", "5", "panic", "4", "7"]);
    board.shows("✓ 2 of 2").shows("panicked at lib.rs:31\n").shows("✗ example2: 7, not 6");
}

#[test]
fn examples_that_are_added_during_a_slow_run_all_run_beside_it() {
    let mut board = board("part1: 2");
    board.give(&["2"]);
    let input = board.start_run(Instant::now()).unwrap();
    for name in ["example2", "example3", "example4"] {
        board.save(|facts| facts.examples.push(example(name, "part1: 5"))).give(&["5"]);
    }
    assert!(board.shows("✓ 4 of 4").desk().awaits(input.ticket));
}

#[test]
fn an_example_with_no_answer_holds_nothing_back() {
    let (mut board, start) = (board(""), Instant::now());
    let example = board.start_run(start).unwrap();
    assert!(board.start_run(start).is_none());
    assert_eq!(board.give(&["9"]), "input 1");
    board.shows("working, 0 s").shows("\ns submits 9 for part 1");
    board.driver.ran(example.ticket, Ok(vec![run(1, "17")]));
    board.shows("? 17");
}

#[test]
fn a_guess_holds_nothing_back_but_s_asks() {
    let mut board = board(GUESS);
    assert_eq!(board.give(&["3", "9"]), "example 1, input 1");
    board.shows("✗ 3, not 4 (guessed)").asks("fails");
}

#[test]
fn only_what_has_changed_runs_again() {
    let mut board = after_one_star();
    board.save(|facts| facts.examples[0] = example("example", "part1: 3\npart2: 4"));
    assert!(board.shows("✗ 2, not 3").is_idle());
    board.save(|facts| drop(facts.input.answers.settings.insert("rwo".into(), "1".into())));
    assert_eq!((board.offer(), board.give(&["805", "521"])), (None, "input 2, input 1".into()));
    assert!(board.shows("no part read the setting `rwo`").is_idle());
    assert_eq!(board.offer().unwrap().doubts[0].what, "no solver read the setting `rwo`");
    board.keys("\n").turn(Instant::now(), 100);
    assert!(board.offer().is_none() && !board.shows("building").text(80, 23).contains("805"));
}

#[test]
fn a_star_stays_while_the_day_does_not_build() {
    let mut board = after_one_star();
    board.driver.start_over(true);
    board.driver.built(BuildState::Failed("lib.rs:1: no".into()), Snapshot::default());
    board.shows("does not build").shows("★ 521\n").keys("2").shows("off               ★ 521");
}

#[test]
fn a_day_that_does_not_build_offers_enter() {
    let mut board = board("");
    assert!(!board.text(80, 23).contains("Enter"));
    board.driver.built(BuildState::Failed("no".into()), Snapshot::default());
    board.shows("\nEnter tries again · a pick examples").keys("\n");
    assert!(board.turn(Instant::now(), 100).build.is_some());
}

#[test]
fn the_limits_and_a_stop_leave_runs_out() {
    let mut board = board("part1: 2\npart2: 4");
    assert!(board.keys("2e").give(&["4"]) == "example 2" && board.is_idle());
    board.keys("e").start_run(Instant::now()).unwrap();
    board.keys("x").shows("✓ 4               stopped");
    assert!(board.start_run(Instant::now()).is_none() && !board.desk().is_busy());
}

#[test]
fn what_submit_refuses_is_not_offered() {
    for (answer, words) in [
        ("600", "✗ 600, too high"),
        ("", "● nothing"),
        ("#\n#", "● a picture"),
        ("1\x1b", "● 1\\u{1b}"),
        (&"x".repeat(201), "too long to post"),
    ] {
        let mut board = board("part1: 2");
        board.site_said(1, "550", TooHigh, 0);
        board.give(&["2", answer]);
        assert_eq!(board.shows(words).offer(), None);
    }
    let mut board = after_one_star();
    board.save(|facts| facts.faults.push("unreadable".into()));
    assert_eq!(board.shows("unreadable").offer(), None);
    board.site_said(1, "520", Right, 0);
    board.site_said(2, "804", Right, 0);
    board.shows("✗ 521, not 520").shows("both stars");
}

#[test]
fn a_doubt_is_a_question_and_a_wait_is_a_countdown() {
    let mut board = board("part2: 4");
    board.site_said(1, "521", Right, 159);
    board.give(&["4", "521"]);
    board.shows("s submits 521 for part 2 in 1m 0s").asks("part 1's answer");
    assert_eq!(board.sends(200), None);
    assert_eq!(board.keys("y").shows("sending 521 for part 2 in 1m 0s").sends(159), None);
    assert_eq!(board.save(|facts| facts.examples.clear()).sends(200), None);
    board.shows("521 for part 2 was not sent, because an example").asks("part 1's answer");
    assert_eq!([board.keys("y").sends(160), board.sends(160)], [Some("521".into()), None]);
}

#[test]
fn a_doubt_that_appears_during_the_wait_is_asked_about() {
    let mut board = board("part1: 2");
    board.site_said(1, "5", Wrong, 159);
    board.give(&["2", "9"]);
    assert_eq!(board.keys("1s").sends(100), None);
    let repeat = board.turn(Instant::now(), 160).run.unwrap();
    board.driver.ran(repeat.ticket, Ok(vec![run(1, "8")]));
    assert_eq!(board.sends(160), None);
    board.shows("the solver has also given 8").shows("Send 9 for part 1 anyway?");
}

#[test]
fn a_slow_other_part_is_no_doubt_and_a_repeat_that_overruns_is_stopped_with_a_word() {
    let (mut board, now) = (board("part2: 4"), Instant::now());
    board.site_said(1, "521", Right, 0);
    board.keys("2").give(&["4"]);
    let input = board.start_run(now).unwrap();
    let slow = Run { runner: Duration::from_millis(1500), ..run(2, "804") };
    board.driver.ran(input.ticket, Ok(vec![slow]));
    assert_eq!(board.keys("s").start_run(now).unwrap().key.part, 1);
    let turn = |board: &mut Board, millis| board.turn(now + Duration::from_millis(millis), 100);
    assert!(turn(&mut board, 4000).run.unwrap().key.is_repeat);
    assert!(turn(&mut board, 8500).post.is_none() && !board.text(80, 23).contains("a repeat"));
    board.shows("part 1 on input was slow, so it was stopped");
    assert!(turn(&mut board, 8501).post.is_some() && !board.desk().is_busy());
    // The site's wait neither hides that nor has the solver stopped once more.
    board.driver.hear(Posted::Verdict(TooSoon));
    assert!(turn(&mut board, 9000).post.is_some());
    board.shows("a repeat of part 2 was slow, so it was stopped");
}

#[test]
fn only_a_repeat_that_can_be_expected_to_end_is_started() {
    for (first, later, repeats) in
        [(1, 1, 8), (300, 300, 3), (300, 600, 1), (2999, 2999, 1), (3000, 1, 0)]
    {
        let (mut board, now) = (board("part1: 2"), Instant::now());
        let taking =
            |millis| Ok(vec![Run { runner: Duration::from_millis(millis), ..run(1, "9") }]);
        board.keys("1").give(&["2"]);
        let input = board.start_run(now).unwrap();
        board.driver.ran(input.ticket, taking(first));
        board.keys("s");
        for _ in 0..repeats {
            let repeat = board.start_run(now).unwrap();
            board.driver.ran(repeat.ticket, taking(later));
        }
        assert!(board.turn(now, 100).post.is_some(), "{first} ms");
    }
}

#[test]
fn repeats_still_count_after_a_question_and_a_fetch() {
    let mut board = board("part1: 2");
    board.keys("1").give(&["2", "0"]);
    board.asks("zero or negative").keys("y");
    assert!(board.turn(Instant::now(), 100).post.is_some());
    board.driver.hear(Posted::InputFetched);
    assert!(board.turn(Instant::now(), 100).post.is_some());
}

#[test]
fn a_second_offer_and_a_post_that_came_too_soon_get_repeats_of_their_own() {
    for (posted, keys) in [(Posted::NoVerdict, "s"), (Posted::Verdict(TooSoon), "")] {
        let mut board = board("part1: 2");
        board.keys("1").give(&["2", "0"]);
        board.asks("zero or negative").keys("y").sends(100).unwrap();
        board.driver.hear(posted);
        assert_eq!(board.keys(keys).give(&["8"]), "input 1");
        assert_eq!(board.sends(100), None);
        board.shows("has also given 8").shows("Send 0 for part 1 anyway?");
    }
}

#[test]
fn a_post_that_is_on_its_way_is_not_replaced() {
    let mut board = after_one_star();
    let offer = board.offer().unwrap();
    assert_eq!(board.keys("s").sends(100).as_deref(), Some("804"));
    board.driver.take(offer);
    assert_eq!(board.driver.stage(), Some(judge::Stage::Sent));
}

#[test]
fn a_setting_is_not_called_unread_while_the_other_part_might_read_it() {
    let mut board = board("part1: 2");
    board.save(|facts| facts.input = example("input", "set row: 1")).keys("1").give(&["2", "9"]);
    for seconds in [0, 4] {
        board.start_run(Instant::now() + Duration::from_secs(seconds));
    }
    assert!(!board.asks("`row`, and part 2 has not ended").text(80, 23).contains("no part read"));
}

#[test]
fn the_board_repeats_the_site_clients_record() {
    for (posted, words) in [
        (Posted::NoVerdict, "no verdict on 804"),
        (Posted::NotSent, "Nothing was sent"),
        (Posted::Verdict(TooLow), "did not accept 804"),
        (Posted::Verdict(TooSoon), "sending 804"),
    ] {
        let mut board = after_one_star();
        board.keys("s").sends(100).unwrap();
        board.driver.hear(posted);
        board.shows(words);
    }
}

#[test]
fn the_last_star_is_claimed() {
    let mut board = board("");
    board.save(|facts| facts.puzzle.day = 25);
    board.site_said(1, "5", Right, 0);
    assert!(
        board.give(&["1", "5"]) == "example 1, input 1" && board.shows("s sends a claim").is_idle()
    );
}

#[test]
fn the_board_fits_any_window() {
    let mut board = after_one_star();
    board.status.title = "雪\x1b[2J\n".repeat(20);
    for (width, height) in [(1, 0), (1, 1), (2, 9), (20, 3), (45, 5), (200, 50)] {
        let text = board.text(width, height);
        assert!(text.lines().count() <= height && !text.contains('\x1b'));
        assert!(
            text.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= width),
            "{text}"
        );
    }
    assert!(board.text(20, 3).ends_with("\ns submits 804 for p…\n"));
}

#[test]
fn the_list_fits_any_window_and_keeps_its_cursor_in_view() {
    let mut board = board("part1: 2");
    let row = |number| judge::rows::OnPage {
        text: format!("{number}雪\x1b\n").repeat(30),
        answer: None,
        ..Default::default()
    };
    board.keys("a").shows("reading the page").take_rows(1, (1..=26).map(row).collect());
    assert!(board.keys(&"k".repeat(7)).text(40, 9).contains("\n> [ ] 20雪"));
    board.keys(&"j".repeat(19)).shows("27 of 27").shows("> [x] example");
    for keys in ["", "\n", &"1".repeat(300)] {
        for (width, height) in [(1, 0), (1, 1), (2, 9), (20, 3), (40, 9), (200, 50)] {
            let text = board.keys(if height == 0 { keys } else { "" }).text(width, height);
            let fits = |line| unicode_width::UnicodeWidthStr::width(line) <= width;
            assert!(
                text.lines().count() <= height && text.lines().all(fits) && !text.contains('\x1b')
            );
        }
    }
}

#[test]
fn s_does_nothing_in_the_list_and_an_edit_never_starts_from_the_solvers_answer() {
    let mut board = board("");
    board.give(&["17", "9"]);
    board.shows("s submits 9").keys("a").take_rows(1, Vec::new());
    assert!(board.keys("s").shows("? 17").driver.post().is_none());
    board.keys("\n").shows("answer: █").keys("sq").shows("answer: sq█");
}

const GUESS: &str = "# Guessed from the page as 4. Correct it if it is wrong.\npart1: 4";

#[test]
fn a_failing_guess_is_called_one_until_the_solver_earns_its_star() {
    let mut board = board(GUESS);
    for name in ["example2", "example3"] {
        board.save(|facts| facts.examples.push(example(name, "part1: 5")));
    }
    board.give(&["3", "5", "5", "9"]);
    board.shows("but passes 2 others.\nYour solver may be wrong, the example may need a setting\n");
    board.shows("(docs/examples.md#settings), or the guess may be at fault: press a");
    board.asks("In doubt, as part 1 fails an example that is only a guess (it gives 3, not 4)");
    board.keys("n").site_said(1, "9", Right, 0);
    assert!(!board.shows("✓ 2 of 2").text(80, 23).contains("guess"));
}

fn on_page(text: &str, answer: &str) -> judge::rows::OnPage {
    judge::rows::OnPage { text: text.into(), answer: Some(answer.into()), ..Default::default() }
}

#[test]
fn the_list_opens_on_a_ticked_row_and_marks_an_answer_that_is_not_in_use() {
    let mut board = board("# Guessed from the page, where no answer was found for it.\npart1:");
    board.keys("a").take_rows(1, vec![on_page("a", "1"), on_page("example\n", "255")]);
    board
        .shows("> [x] example")
        .shows("(255)")
        .shows("not in use")
        .keys("\n")
        .shows("answer: 255█");
}

#[test]
fn a_guess_is_not_blamed_unless_the_input_gives_an_answer() {
    for on_guess in ["panic", "3"] {
        let mut board = board(GUESS);
        for answer in [on_guess, "panic"] {
            board.give(&[answer]);
            assert!(!board.text(80, 23).contains("at fault"));
        }
    }
    let mut board = board(GUESS);
    board.give(&["panic", "9"]);
    board.shows("at fault");
}

#[test]
fn an_answer_that_has_changed_is_in_doubt_until_a_save() {
    let mut board = board("part1: 2");
    for answer in ["8", "9", "9"] {
        board.keys("\n").driver.built(BuildState::Ready, Snapshot::default());
        board.give(&["2", answer]);
    }
    board.shows("s submits 9 for part 1, in doubt").asks("has also given 8");
    board.keys("n").shows("s submits 9 for part 1, in doubt").shows("has also given 8");
    board.save(|facts| facts.input.text = "other".into()).give(&["9"]);
    assert_eq!(board.keys("s").sends(100), Some("9".into()));
}

#[test]
fn the_eighth_repeat_still_counts() {
    let mut board = board("part1: 2");
    board.keys("1").give(&["2", "9"]);
    board.keys("s").give(&["9", "9", "9", "9", "9", "9", "9", "8"]);
    assert_eq!(board.sends(100), None);
    board.shows("has also given 8");
}

#[test]
fn nothing_is_said_twice() {
    let mut board = board("part1: 2");
    board.save(|facts| facts.misnamed = vec!["a.txt".into(), "b.txt".into()]).give(&["2", "122"]);
    assert_eq!(board.asks("a.txt").shows("b.txt").text(80, 23).matches("Rename it").count(), 1);
    board.keys("y").site_said(1, "122", Wrong, 0);
    assert_eq!(board.sends(100), None);
    board.shows("\n122 for part 1 was not sent, because 122 was wrong\n");
}

#[test]
fn a_typed_answer_replaces_the_old_one_and_stays_with_its_row() {
    let mut board = board("part1: 120");
    board.keys("a").take_rows(1, Vec::new());
    board.keys("\n").shows("answer: 120█").press(Key::Backspace, Instant::now());
    board.keys("7").shows("answer: 127█").press(Key::Escape, Instant::now());
    board.keys("\n34").save(|facts| facts.examples.insert(0, example("new", "part1: 1")));
    let change =
        judge::rows::Change::Use { example: example("example", "part1: 120"), answer: "34".into() };
    assert_eq!(board.press(Key::Enter, Instant::now()), Some(Request::Edit(Box::new(change), 1)));
}

#[test]
fn an_answer_like_that_of_an_example_with_settings_is_a_doubt_only_if_the_solver_never_varies() {
    for (other, doubts) in [("8", 1), ("5", 0)] {
        let mut board = board("set times: 10\npart1: 8");
        board.save(|facts| {
            facts.examples.push(example("example2", &format!("set times: 2\npart1: {other}")))
        });
        board.give(&["8", other, "8"]);
        assert_eq!(board.offer().unwrap().doubts.len(), doubts);
    }
}

#[test]
fn a_panic_outside_the_day_names_its_crate() {
    for (place, cell) in [
        ("day04-camp/src/deep/scan.rs:14:5", "panicked at scan.rs:14"),
        ("intcode/src/lib.rs:14:5", "panicked in intcode at lib.rs:14"),
        ("day02-alarm/src/lib.rs:14:5", "panicked in day02-alarm at lib.rs:14"),
        (r"C:\src\libs\elf\src\a\mod.rs:14:5", "panicked in elf at mod.rs:14"),
    ] {
        let run = Run { panicked_at: Some(place.into()), ..run(1, "panic") };
        assert_eq!(board("").failure(&judge::Ran::new(1, None, Ok(vec![run]))), cell);
    }
}
