//! Steps an animation, and keeps count.

use common::Error;
use common::view::Animation;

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
        let unit: String = unit.chars().map(printable).collect();
        match self.ending {
            Some(Err(_)) => format!("step {}, no answer", self.steps),
            // A recording counts its frames, which are the steps unless some have been left out.
            _ if (count, &*unit) == (self.steps, "frame") => format!("step {count}"),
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

/// A control character would move the cursor, or start an escape code.
pub fn printable(symbol: char) -> char {
    if symbol.is_control() { char::REPLACEMENT_CHARACTER } else { symbol }
}
