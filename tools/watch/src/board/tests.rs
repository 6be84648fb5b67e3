use store::answers::Answers;

use super::*;

fn example(label: &str, answers: &str) -> Example {
    let answers = Answers::parse(label, answers).unwrap();
    Example {
        name: label.into(),
        label: label.into(),
        text: label.into(),
        answers,
        is_short: false,
    }
}

/// 2022's day 4, built, with one example and an input.
fn board(answers: &str) -> Board {
    let disk = Disk {
        title: "Camp Cleanup".into(),
        examples: vec![example("example", answers)],
        input: Some(example("input", "")),
        ..Disk::default()
    };
    Board { build: Build::Ready, ..Board::new(Puzzle { year: 2022, day: 4 }, disk, None) }
}

impl Board {
    fn site_said(&mut self, guesses: &[(u8, &str, &str)], wait_until: u64) {
        let guess = |&(part, answer, verdict)| serde_json::json!({ "part": part, "answer": answer, "verdict": verdict });
        let guesses: Vec<_> = guesses.iter().map(guess).collect();
        let file =
            serde_json::json!({ "version": 1, "wait_until": wait_until, "guesses": guesses });
        self.disk.guesses = serde_json::from_value(file).unwrap();
    }

    /// Runs the next jobs, which give these answers. Returns which jobs they were.
    fn give(&mut self, answers: &[&str]) -> String {
        let run = |answer: &&str| {
            let job = self.next_job(Instant::now()).unwrap();
            let ran = match *answer {
                "unwritten" => Ran::Unwritten,
                "panic" => Ran::Failed { panicked_at: Some("day04/src/lib.rs:31:5".into()) },
                _ => Ran::Answered {
                    answer: answer.to_string(),
                    time_ns: 35_000 + 3000 * u64::from(job.part),
                    unread_settings: job.settings.keys().cloned().collect(),
                },
            };
            self.finish(job.clone(), ran);
            format!("{} {}", job.name, job.part)
        };
        answers.iter().map(run).collect::<Vec<_>>().join(", ")
    }

    fn text(&self, width: usize, height: usize) -> String {
        let line = |line: Line| {
            line.into_iter().map(|(_, text)| text).collect::<String>().trim_end().to_owned() + "\n"
        };
        self.lines(width, height, Instant::now(), 100).into_iter().map(line).collect()
    }

    #[track_caller]
    fn shows(&self, words: &str) -> &Self {
        assert!(self.text(80, 23).contains(words), "no {words:?} in:\n{}", self.text(80, 23));
        self
    }

    fn is_idle(&self) -> bool {
        self.jobs().is_empty()
    }
}

fn after_one_star() -> Board {
    let mut board = board("part1: 2\npart2: 4");
    board.site_said(&[(1, "521", "right")], 0);
    assert_eq!(board.give(&["4", "804", "2", "521"]), "example 2, input 2, example 1, input 1");
    board
}

#[test]
fn the_docs_show_the_board_as_it_is() {
    let drawn = after_one_star().text(76, 23);
    assert!(
        drawn.contains("★ 521      38.0 µs\n") && drawn.contains("\ns submits 804 for part 2 · r")
    );
    for page in ["README.md", "docs/watch.md"] {
        let text = std::fs::read_to_string(format!("../../{page}")).unwrap_or_default();
        // The README is the user's to rewrite.
        let is_rewritten = page == "README.md" && !text.contains("s submits");
        assert!(is_rewritten || text.contains(&drawn), "{page} needs:\n{drawn}");
    }
}

#[test]
fn a_failing_example_or_an_unwritten_part_spares_the_input() {
    let mut board = board("part1: 4");
    assert_eq!(board.give(&["3", "unwritten"]), "example 1, example 2");
    assert!(board.shows("✗ 3, not 4").shows("not written").is_idle() && board.offer().is_none());
}

#[test]
fn several_examples_are_counted_and_a_failure_is_named() {
    let mut board = board("part1: 2\npart2: 4");
    board.disk.examples.push(example("example2", "part1: 5\npart2: 6"));
    board.give(&["2", "5", "panic", "4", "7"]);
    board.shows("✓ 2 of 2").shows("panicked at lib.rs:31\n").shows("✗ example2: 7, not 6");
}

#[test]
fn an_example_with_no_answer_holds_nothing_back() {
    let (mut board, start) = (board(""), Instant::now());
    board.running.push((board.next_job(start).unwrap(), start));
    assert_eq!(board.next_job(start), None);
    let input = board.next_job(start + HEAD_START).unwrap();
    board.finish(input, Ran::Answered { answer: "9".into(), time_ns: 1, unread_settings: vec![] });
    board.shows("working, 0 s").shows("\ns submits 9 for part 1");
    board.running.clear();
    board.give(&["17"]);
    board.shows("? 17");
}

#[test]
fn a_guess_holds_nothing_back_but_s_asks() {
    let mut board = board("# Guessed from the page as 4. Correct it if it is wrong.\npart1: 4");
    assert_eq!(board.give(&["3", "9"]), "example 1, input 1");
    assert!(board.shows("✗ 3, not 4 (guessed)").offer().unwrap().doubt.is_some());
}

#[test]
fn only_what_has_changed_runs_again() {
    let mut board = after_one_star();
    board.disk.examples[0] = example("example", "part1: 3\npart2: 4");
    assert!(board.shows("✗ 2, not 3").is_idle());
    board.disk.input = Some(example("input", "set rwo: 1"));
    assert_eq!((board.offer(), board.give(&["805"])), (None, "input 2".into()));
    assert!(board.shows("no part read the setting `rwo`").is_idle());
    board.start_build(Instant::now());
    assert!(board.offer().is_none() && !board.shows("building").text(80, 23).contains("805"));
}

#[test]
fn the_limits_and_a_stop_leave_jobs_out() {
    let mut board = board("part1: 2\npart2: 4");
    (board.only_part, board.is_examples_only) = (Some(2), true);
    assert!(board.give(&["4"]) == "example 2" && board.is_idle());
    board.is_examples_only = false;
    board.running.push((board.next_job(Instant::now()).unwrap(), Instant::now()));
    board.stop();
    board.running.clear();
    assert!(board.shows("✓ 4               stopped").is_idle());
}

#[test]
fn what_submit_refuses_is_not_offered() {
    for (answer, cell) in [
        ("600", "✗ 600, too high"),
        ("", "● nothing"),
        ("#\n#", "● a picture"),
        ("1\x1b", "● 1\\u{1b}"),
    ] {
        let mut board = board("part1: 2");
        board.site_said(&[(1, "550", "too-high")], 0);
        board.give(&["2", answer]);
        assert_eq!(board.shows(cell).offer(), None);
    }
    let mut board = after_one_star();
    board.disk.flaw = Some("unreadable".into());
    assert_eq!(board.shows("unreadable").offer(), None);
    board.site_said(&[(1, "520", "right"), (2, "804", "right")], 0);
    board.shows("✗ 521, not 520").shows("both stars");
}

#[test]
fn a_doubt_is_a_question_and_a_wait_is_a_countdown() {
    let mut board = board("part2: 4");
    board.site_said(&[(1, "521", "right")], 159);
    board.give(&["4", "521"]);
    let offer = board.shows("s submits 521 for part 2 in 1m 0s").offer().unwrap();
    board.accept(offer.clone());
    board.shows("the same as part 1's answer\nSend 521 for part 2 anyway?");
    assert_eq!(board.send(200), None);
    board.reply(true);
    assert_eq!(board.send(159), None);
    board.shows("sending 521 for part 2 in 1m 0s");
    board.saved();
    assert_eq!(board.send(200), None);

    board.accept(offer.clone());
    board.reply(true);
    assert_eq!([board.send(160), board.send(160)], [Some(offer), None]);
}

#[test]
fn the_last_star_is_claimed() {
    let mut board = Board { puzzle: Puzzle { year: 2022, day: 25 }, ..board("") };
    board.site_said(&[(1, "5", "right")], 0);
    assert!(
        board.give(&["1", "5"]) == "example 1, input 1" && board.shows("s sends a claim").is_idle()
    );
}

#[test]
fn the_board_fits_any_window() {
    let mut board = after_one_star();
    board.disk.title = "雪\x1b[2J\n".repeat(20);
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
