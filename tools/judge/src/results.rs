//! What the program of the latest build gave. A result is a fact about a text, so none is ever marked
//! as stale. A save of a text only changes which one is looked up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use store::answers::spelled;
use store::examples::Example;
use store::records::{Outcome, Run};

use crate::{Role, Trial};

/// Just before a post, its part is run again this often, or for this long if that is less.
const REPEATS: (u8, Duration) = (8, Duration::from_secs(1));

#[derive(Default)]
pub(crate) struct Results {
    pub runs: BTreeMap<RunKey, Ran>,
    /// The runs that have outlasted our patience.
    pub slow: BTreeSet<RunKey>,
    /// Every answer that this source has given, even before the user had it all run again.
    pub given: BTreeMap<RunKey, BTreeSet<Option<String>>>,
    /// How many repeats are done, and when the first began. They vouch only for that moment.
    pub repeats: Option<(u8, Instant)>,
}

impl Results {
    pub fn trial<'a>(&'a self, part: u8, on: &'a Example, role: Role) -> Trial<'a> {
        let trial = Trial { part, on, role, ran: None, is_slow: false };
        let key = trial.key();
        let ran = self.runs.get(&key);
        Trial { ran, is_slow: ran.is_none() && self.slow.contains(&key), ..trial }
    }

    pub fn retain(&mut self, keeps: impl Fn(&RunKey) -> bool) {
        self.runs.retain(|key, _| keeps(key));
        self.slow.retain(keeps);
    }

    pub fn take(&mut self, key: RunKey, ran: Ran) {
        let first = RunKey { is_repeat: false, ..key.clone() };
        self.given.entry(first).or_default().insert(ran.answer.clone());
        if !key.is_repeat {
            self.runs.insert(key, ran);
        } else if let Some((done, _)) = &mut self.repeats {
            *done += 1;
        }
    }

    pub fn notice_the_time(&mut self, now: Instant) {
        if let Some((done, _)) =
            self.repeats.as_mut().filter(|(_, since)| now >= *since + REPEATS.1)
        {
            *done = REPEATS.0;
        }
    }

    pub fn wants_repeat(&self) -> bool {
        self.repeats.is_none_or(|(done, _)| done < REPEATS.0)
    }
}

/// Apart from the program, this is all that a result should depend on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunKey {
    pub part: u8,
    pub text: Arc<str>,
    pub settings: BTreeMap<String, String>,
    pub is_repeat: bool,
}

impl RunKey {
    pub fn new(part: u8, on: &Example) -> Self {
        let (text, settings) = (Arc::clone(&on.text), on.answers.settings.clone());
        Self { part, text, settings, is_repeat: false }
    }

    pub(crate) fn is_on(&self, on: &Example) -> bool {
        self.text == on.text && self.settings == on.answers.settings
    }
}

#[derive(Clone, Debug)]
pub struct Ran {
    /// The answer as it would be posted, so a picture of letters has been read.
    pub answer: Option<String>,
    /// There are several if the part has only named solvers, and there is always one.
    pub runs: Vec<Run>,
}

impl Ran {
    pub fn new(part: u8, runs: Result<Vec<Run>>) -> Self {
        let mut runs = runs.unwrap_or_else(|error| vec![Run::failed(part, format!("{error:#}"))]);
        let mut answers: Vec<String> =
            runs.iter().filter_map(|run| run.answer.as_deref().ok()).map(spelled).collect();
        answers.dedup();
        if runs.is_empty() {
            let run = Run::failed(part, format!("part {part} has no solver"));
            runs.push(Run { outcome: Outcome::Unwritten, ..run });
        } else if answers.len() > 1 {
            let why = format!("the solvers give {}. Pick one with -s", answers.join(" and "));
            runs.push(Run::failed(part, why));
        }
        Self { answer: answers.pop().filter(|_| runs.iter().all(|run| run.answer.is_ok())), runs }
    }

    /// The first run that gave no answer.
    pub fn failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| run.answer.is_err())
    }

    pub fn is_unwritten(&self) -> bool {
        self.failure().is_some_and(|run| run.outcome == Outcome::Unwritten)
    }

    pub fn has_solver(&self) -> bool {
        !self.is_unwritten() || !self.runs[0].title.is_empty()
    }

    pub fn has_read(&self, setting: &str) -> bool {
        self.runs.iter().any(|run| run.settings_read.contains(setting))
    }
}
