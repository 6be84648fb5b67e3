//! Plays random mornings against the driver, as the board and as `submit`. The oracle works out from
//! the made-up files alone which premises hold. A post must be what the solver gives on the files as
//! they are, with each doubt asked about, and outside the site's wait. No question may lack a cause.

mod oracle;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use fastrand::Rng;
use judge::{Choices, InputRuns, Posted, Running, Stage, Ticket};
use store::verdicts::Verdict;

use super::tests::text_of;
use super::*;
use crate::keys::Key;
use oracle::{CAUSES, Files, Program};

struct Morning {
    random: Rng,
    now: Instant,
    clock: u64,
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
    /// The causes of each post that went.
    posts: Vec<BTreeSet<&'static str>>,
}

impl Morning {
    fn new(seed: u64) -> Self {
        let (mut random, mut files) = (Rng::with_seed(seed), Files::default());
        (0..3).for_each(|_| files.save(random.u8(..oracle::FILES), &mut random));
        let is_submit = random.bool();
        Self {
            board: Self::start(&files, is_submit),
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
        let part = Some(if files.stars[0].is_some() { 2 } else { 1 });
        let flags =
            Choices { part, input: InputRuns::Anyway, has_no_keys: true, ..Choices::default() };
        Board::new(Driver::new(files.facts(), if is_submit { flags } else { Choices::default() }))
    }

    fn happen(&mut self) {
        self.now += Duration::from_millis(self.random.u64(..400));
        self.clock += self.random.u64(..2);
        match self.random.u8(..30) {
            0 => {
                // People save one file again and again. The board may hear of it late, or never.
                let (file, is_heard) = (self.random.u8(..oracle::FILES), self.random.u8(..4) > 0);
                for _ in 0..self.random.u8(1..4) {
                    self.files.save(file, &mut self.random);
                    if is_heard {
                        self.look();
                    }
                    self.turn();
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
            20..28 if self.is_submit => self.go_on(),
            20..28 => self.press(),
            _ => self.give_verdict(),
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
        let (Running { ticket, key, .. }, program) = self.runs.remove(at);
        if let Some(run) = program.run(&key) {
            self.board.driver.ran(ticket, Ok(vec![run]));
        }
    }

    fn press(&mut self) {
        let key = match self.random.choice(b"sssssssssssyyyyyyyyxeiiii12\n").unwrap() {
            b'\n' => Key::Enter,
            &letter => Key::Char(letter.into()),
        };
        let (before, asked) = (self.board.driver.stage(), self.asked());
        self.board.press(key, self.now);
        match (before, self.board.driver.stage()) {
            (None, Some(_)) => {
                (self.screen_at_s, self.overruled) = (self.screen.clone(), [].into())
            }
            (Some(Stage::Asking), Some(Stage::Waiting)) => {
                assert!(asked.iter().all(|cause| self.screen.contains(cause)), "{}", self.screen);
                self.overruled.extend(asked);
            }
            _ => {}
        }
    }

    /// What `submit` does when nothing runs. Where it would end, it is started again.
    fn go_on(&mut self) {
        let (asked, driver) = (self.asked(), &mut self.board.driver);
        match (driver.stage(), driver.desk().judge().offer) {
            _ if driver.desk().is_busy() => {}
            (None, Ok(offer)) if driver.ending().is_none() && !offer.is_won => {
                self.overruled.clear();
                driver.take(offer);
            }
            (Some(Stage::Asking), _) if self.random.u8(..4) > 0 => {
                self.overruled.extend(asked);
                driver.overrule();
            }
            (Some(Stage::Waiting | Stage::Sent), _) => {}
            _ => {
                self.board = Self::start(&self.files, true);
                (self.builds, self.runs) = (Vec::new(), Vec::new());
            }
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

    fn give_verdict(&mut self) {
        let post = self.board.driver.post().filter(|post| post.stage == Stage::Sent);
        let Some(Offer { part, answer: Some(answer), .. }) = post.map(|post| post.offer.clone())
        else {
            return;
        };
        let verdicts = [Some(Verdict::Right), Some(Verdict::Wrong), Some(Verdict::TooSoon), None];
        let verdict = self.random.choice(verdicts).unwrap();
        if let Some(verdict) = verdict {
            self.files.hear(part, &answer, verdict, self.clock + 2);
        }
        self.look();
        self.board.driver.hear(verdict.map_or(Posted::NoVerdict, Posted::Verdict));
    }

    /// One turn of a front end's loop. The board does not always get to draw.
    fn turn(&mut self) {
        // Only a run that never ends is slow.
        let is_old = |(run, _): &(Running, Program)| self.now > run.since + Duration::from_secs(2);
        while let Some(at) = self.runs.iter().position(is_old) {
            let (Running { ticket, key, .. }, program) = self.runs.remove(at);
            program.run(&key).map(|run| self.board.driver.ran(ticket, Ok(vec![run])));
        }
        let (was_asking, is_free) = (!self.asked().is_empty(), self.random.u8(..8) > 0);
        let work = self.board.driver.turn((self.now, self.clock), is_free, |_| self.files.facts());
        self.builds.extend(work.build.map(|ticket| (ticket, self.files.program)));
        self.runs.extend(work.run.map(|running| (running, self.program)));
        if let Some(offer) = work.post {
            self.inspect(&offer);
        }
        // A question may rest on files that have since been saved without our hearing of it.
        let (facts, known) = (self.files.facts(), self.board.desk().facts());
        let is_current = facts.saved_since(known).is_none()
            && [1, 2]
                .iter()
                .all(|&part| facts.verdicts.accepted(part) == known.verdicts.accepted(part));
        if let Some(post) = self.board.driver.post().filter(|_| !was_asking && is_current) {
            let (asked, causes) = (self.asked(), self.files.causes(post.offer.part));
            assert!(asked.is_subset(&causes), "{asked:?} was asked for {causes:?}");
        }
        if !self.is_submit && self.random.u8(..3) > 0 {
            self.screen = text_of(self.board.draw(200, 30, self.now, self.clock));
        }
    }

    fn inspect(&mut self, offer: &Offer) {
        let (answer, causes) = (self.files.answer(offer.part), self.files.causes(offer.part));
        assert_eq!(offer.answer.as_ref(), Some(&answer));
        if !offer.is_won {
            assert!(self.is_submit || self.screen_at_s.contains(&format!("s submits {offer}")));
            assert!(self.clock > self.files.wait_until, "a post went inside the wait");
            assert!(!self.files.wrong.contains(&(offer.part, answer)), "it was wrong before");
            assert!(causes.is_subset(&self.overruled), "{causes:?}, but {:?}", self.overruled);
            self.posts.push(causes);
        }
    }

    fn settle(&mut self) {
        self.files.program.hangs_on_examples = false;
        self.board.see(self.files.facts(), false);
        self.board.driver.choose(|_| ());
        for _ in 0..100 {
            self.turn();
            let desk = self.board.desk();
            if !desk.is_busy() {
                let is_broken = matches!(desk.build(), BuildState::Failed(_));
                return assert!(is_broken || desk.judge().wanted.is_empty());
            }
            self.end_a_build(true);
            self.end_a_run(self.runs.len().checked_sub(1));
        }
        panic!("the judge never settled");
    }
}

#[test]
fn a_post_is_true_of_the_files_and_each_doubt_is_asked_about() {
    let mut posts: [Vec<BTreeSet<&str>>; 2] = Default::default();
    for seed in 0..800 {
        let mut morning = Morning::new(seed);
        for _ in 0..120 {
            morning.happen();
            morning.turn();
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
