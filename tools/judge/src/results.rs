//! What the solver gave. A result is a fact about bytes, so none is ever marked as stale. A save only
//! changes which one is looked up.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use launcher::snapshot::Snapshot;
use store::answers::spelled;
use store::examples::Example;
use store::records::{Outcome, Run};

#[derive(Default)]
pub struct Results {
    /// What the latest build is of.
    pub source: Snapshot,
    pub runs: BTreeMap<RunKey, Ran>,
}

/// Apart from the source, this is all that a result depends on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunKey {
    pub part: u8,
    pub text: Arc<str>,
    pub settings: BTreeMap<String, String>,
}

impl RunKey {
    pub fn new(part: u8, on: &Example) -> Self {
        Self { part, text: Arc::clone(&on.text), settings: on.answers.settings.clone() }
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
