//! Plays random mornings against the board. Whatever is posted must be what the solver gives on the
//! files as they are at that moment, and must have been on show. The judge must always settle.

use std::time::{Duration, Instant};

use fastrand::Rng;
use judge::{Choices, Running, Ticket};
use launcher::snapshot::Snapshot;
use store::calendar::Puzzle;
use store::examples::Example;

use super::tests::{example, run, text_of};
use super::*;

/// There are few versions of each file, so that earlier ones often come back.
const VERSIONS: u8 = 3;

fn source(version: u8) -> Snapshot {
    Snapshot([("lib.rs".into(), Some(vec![version]))].into())
}

/// Any change of the source, the part, the text or the setting changes the answer.
fn solve(program: &Snapshot, RunKey { part, text, settings }: &RunKey) -> String {
    let version = program.0.values().flatten().next().unwrap()[0];
    format!("{part}{version}{}{}7", text.len(), settings.get("row").map_or("9", String::as_str))
}

struct Morning {
    random: Rng,
    now: Instant,
    clock: u64,
    disk: Facts,
    board: Board,
    screen: String,
    /// What was on the screen when `s` last began a post.
    screen_at_s: String,
    /// Processes stay in these lists even when they are no longer wanted, so that they can end late.
    builds: Vec<(Ticket, Snapshot)>,
    runs: Vec<(Running, Snapshot)>,
    program: Snapshot,
    posts: u32,
}

impl Morning {
    fn new(seed: u64) -> Self {
        let blank = Facts::blank(Puzzle { year: 2022, day: 4 });
        let disk = Facts { source: source(0), input: example("input", ""), ..blank };
        Self {
            random: Rng::with_seed(seed),
            now: Instant::now(),
            clock: 100,
            board: Board::new(Desk::new(disk.clone(), Choices::default())),
            disk,
            screen: String::new(),
            screen_at_s: String::new(),
            builds: Vec::new(),
            runs: Vec::new(),
            program: Snapshot::default(),
            posts: 0,
        }
    }

    fn happen(&mut self) {
        self.now += Duration::from_millis(self.random.u64(..400));
        self.clock += self.random.u64(..2);
        match self.random.u8(..20) {
            0..2 => {
                // People save one file again and again. The board may hear of it late, or never.
                let (file, is_heard) = (self.random.u8(..4), self.random.u8(..4) > 0);
                for _ in 0..self.random.u8(1..6) {
                    self.save(file);
                    if is_heard {
                        self.look();
                    }
                    self.turn();
                }
            }
            2..4 => self.look(),
            4..7 => {
                let succeeds = self.random.u8(..5) > 0;
                self.end_a_build(succeeds);
            }
            7..14 => self.end_a_run(),
            14..19 => self.press(),
            _ => self.give_verdict(),
        }
    }

    fn look(&mut self) {
        self.board.see(self.disk.clone(), self.board.stage() == Some(Stage::Sent));
    }

    fn save(&mut self, file: u8) {
        let version = self.random.u8(..VERSIONS);
        match file {
            0 => self.disk.source = source(version),
            1 => self.disk.input.text = "x".repeat(usize::from(version) + 1).into(),
            2 => self.disk.input.answers.settings = [("row".into(), version.to_string())].into(),
            _ => {
                let answer = solve(&source(version), &RunKey::new(1, &example("example", "")));
                let guess =
                    format!("# Guessed from the page as {answer}. Correct it if it is wrong.");
                let answers =
                    ["".into(), format!("part1: {answer}"), format!("{guess}\npart1: {answer}")];
                let examples: Vec<Example> =
                    answers.iter().map(|file| example("example", file)).collect();
                self.disk.examples = examples.into_iter().filter(|_| self.random.bool()).collect();
            }
        }
    }

    fn end_a_build(&mut self, succeeds: bool) {
        let Some(at) = self.random.choice(0..self.builds.len()) else { return };
        let (ticket, source) = self.builds.remove(at);
        if self.board.desk.awaits(ticket) {
            self.program = source.clone();
            let build =
                if succeeds { BuildState::Ready } else { BuildState::Failed(String::new()) };
            self.board.desk.set_build(build, source);
        }
    }

    fn end_a_run(&mut self) {
        let Some(at) = self.random.choice(0..self.runs.len()) else { return };
        let (Running { ticket, key, .. }, program) = self.runs.remove(at);
        let mut run = run(key.part, &solve(&program, &key));
        run.settings_read = key.settings.into_keys().filter(|_| key.part == 1).collect();
        self.board.desk.finish(ticket, Ok(vec![run]));
    }

    fn press(&mut self) {
        let key =
            match self.random.choice("sssssssyyyyxei12\n".chars().collect::<Vec<_>>()).unwrap() {
                '\n' => crate::keys::Key::Enter,
                letter => crate::keys::Key::Char(letter),
            };
        let had_post = self.board.post.is_some();
        self.board.press(key, self.now);
        if !had_post && self.board.post.is_some() {
            self.screen_at_s = self.screen.clone();
        }
    }

    fn give_verdict(&mut self) {
        let Some(Post { offer, stage: Stage::Sent, .. }) = self.board.post.clone() else { return };
        let verdicts = [Some(Verdict::Right), Some(Verdict::Wrong), Some(Verdict::TooSoon), None];
        let verdict = self.random.choice(verdicts).unwrap();
        if let Some(verdict) = verdict {
            self.disk.verdicts.take_note(
                offer.part,
                &offer.answer.unwrap(),
                verdict,
                self.clock + 2,
            );
        }
        self.look();
        self.board.hear(verdict.map_or(Posted::NoVerdict, Posted::Verdict));
    }

    /// One turn of the session's loop. It does not always get to draw.
    fn turn(&mut self) {
        if let Some(offer) = self.board.send(self.clock, |_| self.disk.clone()) {
            let answer = solve(&self.disk.source, &RunKey::new(offer.part, &self.disk.input));
            assert_eq!(offer.answer, Some(answer.clone()));
            assert!(
                self.screen_at_s.contains(&format!("s submits {offer}")),
                "{}",
                self.screen_at_s
            );
            assert_eq!(self.disk.verdicts.objection(offer.part, &answer), None);
            self.posts += 1;
        }
        let desk = &mut self.board.desk;
        let build = desk.start_build(self.now);
        self.builds.extend(build.map(|ticket| (ticket, self.disk.source.clone())));
        self.runs.extend(desk.start_run(self.now).map(|running| (running, self.program.clone())));
        if self.random.u8(..3) == 0 {
            self.screen = text_of(self.board.draw(40, 1, self.now, self.clock));
        }
    }

    fn settle(&mut self) {
        self.look();
        self.board.desk.is_stopped = false;
        for _ in 0..100 {
            self.turn();
            if !self.board.desk.is_busy() {
                let is_broken = matches!(self.board.desk.build, BuildState::Failed(_));
                return assert!(is_broken || self.board.desk.judge().wanted.is_empty());
            }
            self.end_a_build(true);
            self.end_a_run();
        }
        panic!("the judge never settled");
    }
}

#[test]
fn what_is_posted_is_on_show_and_true_of_the_files() {
    let mut posts = 0;
    for seed in 0..2000 {
        let mut morning = Morning::new(seed);
        for _ in 0..60 {
            morning.happen();
            morning.turn();
        }
        morning.settle();
        posts += morning.posts;
    }
    assert!(posts > 500, "only {posts} posts were tried");
}
