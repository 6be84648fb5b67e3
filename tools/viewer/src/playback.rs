//! Steps an animation, and keeps count.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use base::Failure;
use base::output::LiveLine;
use common::view::Animation;
use common::{Bounds, Error};

use crate::Start;

pub struct Playback {
    pub animation: Box<dyn Animation>,
    pub steps: u64,
    pub title: String,
    /// Once it is over: whether it reached an answer.
    ending: Option<Result<(), Error>>,
}

impl Playback {
    pub fn new(title: &str, animation: Box<dyn Animation>) -> Self {
        Self { animation, steps: 0, title: title.to_owned(), ending: None }
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn step(&mut self) {
        if !self.is_over() {
            match self.animation.step() {
                Ok(true) => self.steps += 1,
                last => self.ending = Some(last.map(drop)),
            }
        }
    }

    /// The step and the running count.
    pub fn status(&self) -> String {
        let (count, unit) = self.animation.count();
        match self.ending {
            Some(Err(_)) => format!("step {}, no answer", self.steps),
            _ => format!("step {}, {unit}: {count}", self.steps),
        }
    }

    /// The status, or the reason why there is no answer.
    pub fn summary(&self) -> String {
        match &self.ending {
            Some(Err(why)) => format!("{}: {why}", self.title),
            _ => format!("{}: {}", self.title, self.status()),
        }
    }
}

/// A run with nothing drawn. Its length sets the pace, and its size lets the view hold still.
pub struct Rehearsal {
    pub end: Playback,
    /// Around every frame.
    pub bounds: Bounds,
}

impl Rehearsal {
    /// Plays to `last_step`, or else to the end.
    pub fn play(title: &str, start: Start<'_>, last_step: Option<u64>) -> Result<Self, Failure> {
        let mut end = Playback::new(title, start()?);
        let (mut bounds, mut progress) = (end.animation.bounds(), Progress::new());
        while !end.is_over() && Some(end.steps) != last_step {
            end.step();
            bounds = bounds.union(end.animation.bounds());
            progress.show(|| format!("{title}: measuring, step {}", end.steps));
        }
        match last_step {
            Some(step) if end.is_over() => Err(Failure::error(format_args!(
                "{title} ends after step {}, so it has no step {step}",
                end.steps
            ))),
            _ => Ok(Self { end, bounds }),
        }
    }

    /// Long enough to follow, short enough to sit through.
    pub fn steps_per_second(&self) -> f64 {
        (self.end.steps as f64 / 15.0).max(1.0)
    }
}

/// A line on the terminal, refreshed ten times a second.
pub struct Progress {
    line: LiveLine,
    shown_at: Option<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        Self { line: LiveLine::default(), shown_at: io::stderr().is_terminal().then(Instant::now) }
    }

    pub fn show(&mut self, text: impl FnOnce() -> String) {
        if self.shown_at.is_some_and(|then| then.elapsed() > Duration::from_millis(100)) {
            self.line.show(text());
            self.shown_at = Some(Instant::now());
        }
    }
}
