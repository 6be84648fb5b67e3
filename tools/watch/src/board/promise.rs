//! Plays random mornings against the driver, as the board and as `submit`. The oracle works out from
//! the made-up files alone which premises hold. A post must be what the solver gives on the files as
//! they are, with each doubt asked about, and outside the site's wait. No question may lack a cause.

mod oracle;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fastrand::Rng;
use judge::submit::{World, choices, submit};
use judge::{Choices, Posted, Role, Running, Stage, Ticket};
use store::verdicts::Verdict;

use super::tests::text_of;
use super::*;
use crate::keys::Key;
use oracle::{CAUSES, Files, Program};

struct Morning {
    random: Rng,
    now: Instant,
    clock: u64,
    /// The most milliseconds between two events.
    pace: u64,
    events_left: u32,
    files: Files,
    /// `submit` uses only its driver.
    board: Board,
    is_submit: bool,
    screen: String,
    /// What was on the screen when `s` last began a post.
    screen_at_s: String,
    /// The causes that the user has overruled for this post.
    overruled: BTreeSet<&'static str>,
    /// Processes stay in these lists even when they are no longer wanted, so that they can end late.
    builds: Vec<(Ticket, Program)>,
    runs: Vec<(Running, Program)>,
    program: Program,
    /// Each repeat that has ended since the offer was taken.
    repeats: Vec<(RunKey, Program)>,
    /// The causes of each post that went.
    posts: Vec<BTreeSet<&'static str>>,
}

impl Morning {
    fn new(seed: u64) -> Self {
        let (mut random, mut files) = (Rng::with_seed(seed), Files::default());
        (0..3).for_each(|_| files.save(random.u8(..oracle::FILES), &mut random));
        if random.u8(..4) == 0 {
            files.hear(1, &files.answer(1), Verdict::Right, 0);
        }
        let is_submit = random.bool();
        Self {
            board: Self::start(&files, is_submit),
            pace: random.choice([60, 400]).unwrap(),
            events_left: 120,
            repeats: Vec::new(),
            random,
            now: Instant::now(),
            clock: 100,
            files,
            is_submit,
            screen: String::new(),
            screen_at_s: String::new(),
            overruled: BTreeSet::new(),
            builds: Vec::new(),
            runs: Vec::new(),
            program: Program::default(),
            posts: Vec::new(),
        }
    }

    fn start(files: &Files, is_submit: bool) -> Board {
        let flags = choices(if files.stars[0].is_some() { 2 } else { 1 }, None, None);
        Board::new(Driver::new(files.facts(), if is_submit { flags } else { Choices::default() }))
    }

    fn happen(&mut self) {
        self.events_left -= 1;
        self.now += Duration::from_millis(self.random.u64(..self.pace));
        self.clock += self.random.u64(..2);
        match self.random.u8(..30) {
            0 => {
                // People save one file again and again. The board may hear of it late, or never.
                let (file, is_heard) =
                    (self.random.u8(..oracle::FILES), self.random.u8(..4) > 0 && !self.is_submit);
                for _ in 0..self.random.u8(1..4) {
                    self.files.save(file, &mut self.random);
                    if is_heard {
                        self.look();
                        self.turn();
                    }
                }
            }
            1..3 => self.look(),
            3..7 => {
                let succeeds = self.random.u8(..8) > 0;
                self.end_a_build(succeeds);
            }
            7..20 => {
                let at = self.random.choice(0..self.runs.len());
                self.end_a_run(at);
            }
            _ if self.is_submit => {}
            20..28 => self.press(),
            _ => {
                if let Some(posted) = self.give_verdict() {
                    self.board.driver.hear(posted);
                }
            }
        }
    }

    fn look(&mut self) {
        if !self.is_submit {
            self.board.see(self.files.facts(), self.board.driver.stage() == Some(Stage::Sent));
        }
    }

    fn end_a_build(&mut self, succeeds: bool) {
        let Some(at) = self.random.choice(0..self.builds.len()) else { return };
        let (ticket, program) = self.builds.remove(at);
        if self.board.desk().awaits(ticket) {
            self.program = program;
            let state =
                if succeeds { BuildState::Ready } else { BuildState::Failed(String::new()) };
            self.board.driver.built(state, program.source());
        }
    }

    fn end_a_run(&mut self, at: Option<usize>) {
        let Some(at) = at else { return };
        let (Running { ticket, key, role, .. }, program) = self.runs.remove(at);
        let Some(mut run) = program.run(&key) else { return };
        if self.board.desk().awaits(ticket) {
            self.files.vary(program, &key, &mut run, &mut self.random);
            self.repeats.extend((role == Role::Repeat).then_some((key, program)));
        }
        self.board.driver.ran(ticket, Ok(vec![run]));
    }

    fn press(&mut self) {
        let key = match self.random.choice(b"sssssssssssyyyyyyyyxeiiii12\n\n\n").unwrap() {
            b'\n' => Key::Enter,
            &letter => Key::Char(letter.into()),
        };
        let (before, asked) = (self.board.driver.stage(), self.asked());
        self.board.press(key, self.now);
        match (before, self.board.driver.stage()) {
            (None, Some(_)) => {
                (self.screen_at_s, self.overruled) = (self.screen.clone(), [].into());
                self.repeats.clear();
            }
            (Some(Stage::Asking), Some(Stage::Waiting)) => {
                assert!(asked.iter().all(|cause| self.screen.contains(cause)), "{}", self.screen);
                self.overruled.extend(asked);
            }
            _ => {}
        }
    }

    /// The causes that the question names, if there is one.
    fn asked(&self) -> BTreeSet<&'static str> {
        let post = self.board.driver.post().filter(|post| post.stage == Stage::Asking);
        let cause = |doubt: &judge::Doubt| {
            CAUSES.into_iter().find(|cause| doubt.what.contains(cause)).expect(&doubt.what)
        };
        post.iter().flat_map(|post| &post.offer.doubts).map(cause).collect()
    }

    fn give_verdict(&mut self) -> Option<Posted> {
        let post = self.board.driver.post().filter(|post| post.stage == Stage::Sent);
        let Some(Offer { part, answer: Some(answer), .. }) = post.map(|post| post.offer.clone())
        else {
            return None;
        };
        let verdicts = [Some(Verdict::Right), Some(Verdict::Wrong), Some(Verdict::TooSoon), None];
        let is_varied = answer != self.files.answer(part);
        let verdict = self.random.choice(&verdicts[usize::from(is_varied)..]).copied().unwrap();
        if let Some(verdict) = verdict {
            self.files.hear(part, &answer, verdict, self.clock + 2);
        }
        self.look();
        Some(verdict.map_or(Posted::NoVerdict, Posted::Verdict))
    }

    /// One turn of a front end's loop. The board does not always get to draw.
    fn turn(&mut self) -> Option<Offer> {
        // Only a run that never ends is slow.
        let now = self.now;
        let is_old = |(run, _): &(Running, Program)| now > run.since + Duration::from_secs(2);
        while let Some(at) = self.runs.iter().position(is_old) {
            self.end_a_run(Some(at));
        }
        // Most repeats are quick, or few posts would outlast the next save.
        if self.random.u8(..8) > 0 {
            self.end_a_run(self.runs.iter().position(|(run, _)| run.role == Role::Repeat));
        }
        let (was_asking, is_free) =
            (!self.asked().is_empty(), self.is_submit || self.random.u8(..8) > 0);
        let work = self.board.driver.turn((self.now, self.clock), is_free, |_| self.files.facts());
        self.builds.extend(work.build.map(|ticket| (ticket, self.files.program)));
        if let Some(offer) = &work.post {
            self.inspect(offer);
        }
        self.runs.extend(work.run.map(|running| (running, self.program)));
        // A question may rest on files that have since been saved without our hearing of it.
        let (facts, known) = (self.files.facts(), &self.board.desk().facts);
        let is_current = facts.saved_since(known).is_none()
            && [1, 2]
                .iter()
                .all(|&part| facts.verdicts().accepted(part) == known.verdicts().accepted(part));
        if let Some(post) = self.board.driver.post().filter(|_| !was_asking && is_current) {
            let (asked, mut causes) = (self.asked(), self.files.causes(&post.offer));
            causes.extend(self.files.program.is_unsteady.then_some("has also"));
            assert!(asked.is_subset(&causes), "{asked:?} was asked for {causes:?}");
        }
        if !self.is_submit && self.random.u8(..3) > 0 {
            self.screen = text_of(self.board.draw(200, 30, self.now, self.clock));
            // The offer must say so as soon as its answer has been seen to change.
            if let Some(offer) = offer(&self.board.desk().judge()).filter(|_| is_current) {
                let is_unsteady = self.files.causes(offer).contains("has also");
                assert!(!is_unsteady || self.screen.contains("has also"), "{}", self.screen);
            }
        }
        work.post
    }

    fn inspect(&mut self, offer: &Offer) {
        let (answer, causes) = (offer.answer.clone().unwrap(), self.files.causes(offer));
        assert_eq!(answer.trim_end_matches(oracle::VARIED), self.files.answer(offer.part));
        if !offer.is_won {
            assert!(self.is_submit || self.screen_at_s.contains(&format!("s submits {offer}")));
            assert!(self.clock > self.files.wait_until, "a post went inside the wait");
            assert!(!self.files.wrong.contains(&(offer.part, answer)), "it was wrong before");
            assert!(causes.is_subset(&self.overruled), "{causes:?}, but {:?}", self.overruled);
            let key =
                RunKey { is_repeat: true, ..RunKey::new(offer.part, &self.files.facts().input) };
            let repeats =
                self.repeats.iter().filter(|own| **own == (key.clone(), self.files.program));
            assert!(self.overruled.contains("has also") || repeats.count() >= 8);
            self.posts.push(causes);
        }
    }

    fn settle(&mut self) {
        self.files.program.hangs_on_examples = false;
        self.files.given.clear();
        self.board.see(self.files.facts(), false);
        self.board.driver.choose(|_| ());
        for _ in 0..100 {
            self.turn();
            let desk = self.board.desk();
            if !desk.is_busy() {
                let is_broken = matches!(&desk.build, BuildState::Failed(_));
                return assert!(is_broken || desk.judge().wanted.is_empty());
            }
            self.end_a_build(true);
            self.end_a_run(self.runs.len().checked_sub(1));
        }
        panic!("the judge never settled");
    }
}

impl World for Morning {
    fn driver(&mut self) -> &mut Driver {
        &mut self.board.driver
    }

    fn run_out(&mut self) -> Result<Option<Offer>> {
        loop {
            let offer = self.turn();
            if offer.is_some() || self.board.driver.is_at_rest() {
                return Ok(offer);
            }
            ensure!(self.events_left > 0);
            self.happen();
        }
    }

    fn confirm(&mut self, _: &Offer) -> Result<()> {
        ensure!(self.events_left > 0 && self.random.u8(..4) > 0);
        self.happen();
        self.overruled.extend(self.asked());
        Ok(())
    }

    fn wait(&mut self, _: &Offer) -> Result<()> {
        ensure!(self.events_left > 0);
        self.happen();
        Ok(())
    }

    fn post(&mut self, _: Offer, posted: &mut Posted) -> Result<()> {
        *posted = self.give_verdict().unwrap();
        Ok(())
    }
}

#[test]
fn a_post_is_true_of_the_files_and_each_doubt_is_asked_about() {
    let mut posts: [Vec<BTreeSet<&str>>; 2] = Default::default();
    for seed in 0..800 {
        let mut morning = Morning::new(seed);
        while morning.events_left > 0 {
            morning.happen();
            if morning.is_submit {
                // Each `submit` is a new process, which remembers nothing.
                (morning.board, morning.repeats) =
                    (Morning::start(&morning.files, true), Vec::new());
                (morning.builds, morning.runs, morning.overruled, morning.files.given) =
                    Default::default();
                let _ = submit(&mut morning, true);
            } else {
                morning.turn();
            }
        }
        morning.settle();
        posts[usize::from(morning.is_submit)].append(&mut morning.posts);
    }
    for posts in posts {
        assert!(posts.iter().filter(|causes| causes.is_empty()).count() > 50);
        for cause in CAUSES {
            assert!(posts.iter().any(|causes| causes.contains(cause)), "{cause} was never tried");
        }
    }
}
