//! All that `watch` knows, and what follows from it. Nothing here touches a file, a process or the
//! terminal.

mod cells;
mod draw;
mod offer;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use store::answers::spelled;
use store::calendar::Puzzle;
use store::examples::Example;

use crate::disk::Disk;
use crate::job::{Job, Ran};
pub use draw::{Line, Tone};
pub use offer::{Offer, Posting};

/// An example with no answer or a guessed one goes first, like any other. But it may not suit the
/// part and may never end, so after this long the rest go ahead.
const HEAD_START: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq)]
pub enum Build {
    Running {
        since: Instant,
        is_waiting: bool,
    },
    Stopped,
    /// With the first error.
    Failed(String),
    Ready,
}

pub struct Board {
    pub puzzle: Puzzle,
    pub disk: Disk,
    pub build: Build,
    pub only_part: Option<u8>,
    pub is_examples_only: bool,
    pub is_stopped: bool,
    /// The jobs that are running, and since when.
    pub running: Vec<(Job, Instant)>,
    /// The results of the program that was built last.
    pub results: Vec<(Job, Ran)>,
    pub posting: Option<Posting>,
    /// The site's last verdict, which is shown until the next save.
    pub verdict: Option<(Tone, String)>,
    /// Why the results may be out of date although nothing is being run.
    pub stale: Option<String>,
    /// Whether the solver has printed something that was not shown, to keep the puzzle in view.
    pub hides_prints: bool,
    pub builds_site: bool,
}

/// Whether the user has given or corrected this example's answer. No other example holds a part back.
pub fn is_firm(part: u8, example: &Example) -> bool {
    example.answers.get(part).is_some() && !example.answers.is_guessed(part)
}

impl Board {
    pub fn new(puzzle: Puzzle, disk: Disk, only_part: Option<u8>) -> Self {
        Self {
            puzzle,
            disk,
            build: Build::Stopped,
            only_part,
            is_examples_only: false,
            is_stopped: false,
            running: Vec::new(),
            results: Vec::new(),
            posting: None,
            verdict: None,
            stale: None,
            hides_prints: false,
            builds_site: false,
        }
    }

    /// The source has changed, so every result is gone.
    pub fn start_build(&mut self, now: Instant) {
        self.build = Build::Running { since: now, is_waiting: false };
        (self.stale, self.running, self.results) = (None, Vec::new(), Vec::new());
        self.saved();
    }

    /// The user has changed something, which ends a stop and calls off a post.
    pub fn saved(&mut self) {
        (self.is_stopped, self.verdict) = (false, None);
        self.call_off();
    }

    pub fn stop(&mut self) {
        if matches!(self.build, Build::Running { .. }) {
            self.build = Build::Stopped;
        }
        self.is_stopped |= self.build == Build::Stopped || !self.running.is_empty();
        self.call_off();
    }

    pub fn finish(&mut self, job: Job, ran: Ran) {
        self.running.retain(|(running, _)| *running != job);
        // An older result for the same file would otherwise pile up with each edit of it.
        self.results.retain(|(old, _)| (old.part, &old.name) != (job.part, &job.name));
        self.results.push((job, ran));
    }

    pub fn result(&self, part: u8, on: &Example) -> Option<&Ran> {
        let job = Job::new(part, on);
        self.results.iter().find(|(done, _)| *done == job).map(|(_, ran)| ran)
    }

    /// The examples that have an answer for the part, or else the first example.
    fn examples(&self, part: u8) -> Vec<&Example> {
        let all = self.disk.examples.iter();
        let answered: Vec<&Example> =
            all.clone().filter(|example| example.answers.get(part).is_some()).collect();
        if answered.is_empty() { all.take(1).collect() } else { answered }
    }

    /// Whether the part has run on this example, and has not given the answer on record.
    pub fn fails(&self, part: u8, example: &Example) -> bool {
        match (example.answers.get(part), self.result(part, example)) {
            (Some(expected), Some(Ran::Answered { answer, .. })) => *answer != spelled(expected),
            (expected, ran) => expected.is_some() && ran.is_some(),
        }
    }

    fn is_held_back(&self, part: u8) -> bool {
        self.examples(part)
            .iter()
            .any(|example| is_firm(part, example) && self.fails(part, example))
    }

    fn is_unwritten(&self, part: u8) -> bool {
        let mut all = self.disk.examples.iter().chain(&self.disk.input);
        all.any(|on| self.result(part, on) == Some(&Ran::Unwritten))
    }

    fn is_shown(&self, part: u8) -> bool {
        self.only_part.is_none_or(|only| only == part)
    }

    fn part1_is_solved(&self) -> bool {
        self.disk.guesses.part1_is_solved() || self.disk.shows_part2
    }

    /// The jobs that are still to be done, the most useful first. Each says whether the jobs after
    /// it must wait for its end. A running job that is not among them is no longer wanted.
    pub fn jobs(&self) -> Vec<(Job, bool)> {
        let mut jobs: Vec<(Job, bool)> = Vec::new();
        if self.build != Build::Ready || self.is_stopped {
            return jobs;
        }
        let on_record = |part: u8| {
            self.disk.input.as_ref().is_some_and(|input| input.answers.get(part).is_some())
        };
        let has_star = |part: u8| self.disk.guesses.accepted(part).is_some() || on_record(part);
        let parts =
            if (has_star(1) || self.part1_is_solved()) && !has_star(2) { [2, 1] } else { [1, 2] };
        for part in parts {
            if !self.is_shown(part)
                || self.is_unwritten(part)
                || part == 2 && !self.puzzle.has_part2()
            {
                continue;
            }
            let input = self
                .disk
                .input
                .iter()
                .filter(|_| !self.is_examples_only && !self.is_held_back(part));
            let examples =
                self.examples(part).into_iter().map(|example| (example, is_firm(part, example)));
            for (on, blocks) in examples.chain(input.map(|input| (input, true))) {
                if self.result(part, on).is_none() {
                    jobs.push((Job::new(part, on), blocks));
                }
            }
        }
        jobs
    }

    /// The job to start now, if any. It does not wait for a less useful job that is running already.
    pub fn next_job(&self, now: Instant) -> Option<Job> {
        for (job, blocks) in self.jobs() {
            match self.started(&job) {
                None => return Some(job),
                Some(since) if blocks || now < since + HEAD_START => return None,
                Some(_) => {}
            }
        }
        None
    }

    fn started(&self, job: &Job) -> Option<Instant> {
        self.running.iter().find(|(running, _)| running == job).map(|&(_, since)| since)
    }
}
