//! What the program of the latest build gave. A result is a fact about a text, so none is ever marked
//! as stale. A save of a text only changes which one is looked up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use store::answers::{Answers, spelled};
use store::examples::Example;
use store::records::{Outcome, Run};

use crate::{Role, Trial};

/// After this long a run is slow. The user is racing, so no post waits for it or repeats it.
const PATIENCE: Duration = Duration::from_secs(3);
/// A part is repeated no more often than this, and more than once only within this time.
/// A solver with two equally likely answers passes eight repeats only once in 256 tries.
const REPEATS: (usize, Duration) = (8, Duration::from_secs(1));

#[derive(Default)]
pub(crate) struct Results {
    pub runs: BTreeMap<RunKey, Ran>,
    /// The runs that have outlasted our patience.
    pub slow: BTreeSet<RunKey>,
    /// Every answer that this source has given, even before the user had it all run again.
    pub given: BTreeMap<RunKey, BTreeSet<Option<String>>>,
    /// How long each repeat took. A solver may read a file that we do not follow, so each post has its own.
    repeats: Vec<Duration>,
    /// The part whose repeat has been stopped.
    pub stopped_repeat: Option<u8>,
}

impl Results {
    pub fn trial<'a>(&'a self, part: u8, on: &'a Example, role: Role) -> Trial<'a> {
        let trial = Trial { part, on, role, ran: None, is_slow: false };
        let key = trial.key();
        let ran = self.runs.get(&key);
        Trial { ran, is_slow: ran.is_none() && self.slow.contains(&key), ..trial }
    }

    /// Forgets all but the answers that this source has given.
    pub fn start_over(&mut self) {
        *self = Self { given: std::mem::take(&mut self.given), ..Self::default() };
    }

    pub fn retain(&mut self, keeps: impl Fn(&RunKey) -> bool) {
        self.runs.retain(|key, _| keeps(key));
        self.slow.retain(keeps);
    }

    pub fn take(&mut self, key: RunKey, ran: Ran) {
        self.given.entry(key.first()).or_default().insert(ran.answer.clone());
        if key.is_repeat {
            self.repeats.push(ran.time());
        } else {
            self.runs.insert(key, ran);
        }
    }

    /// A new post gets its own repeats, even if the last one's were stopped.
    pub fn reset_repeats(&mut self) {
        self.stopped_repeat = None;
        self.repeat_afresh();
    }

    /// The same post is repeated anew, unless one of its repeats has had to be stopped.
    pub fn repeat_afresh(&mut self) {
        self.repeats.clear();
    }

    /// How long the next repeat of this run should take, if one is due. A solver may write files, so
    /// a repeat is started only if it can be expected to end.
    pub fn next_repeat(&self, key: &RunKey) -> Option<Duration> {
        let Self { repeats, stopped_repeat: None, .. } = self else { return None };
        let Some(&last) = repeats.last() else {
            return self.runs.get(key).map(Ran::time).filter(|&first| first < PATIENCE);
        };
        let fits = repeats.iter().sum::<Duration>() + last <= REPEATS.1;
        (fits && repeats.len() < REPEATS.0).then_some(last)
    }

    /// Takes note of a run that has not ended. A repeat gets the time that was expected of it too.
    pub fn notice(&mut self, key: &RunKey, age: Duration) {
        if !key.is_repeat {
            self.slow.extend((age > PATIENCE).then(|| key.clone()));
        } else if self.next_repeat(&key.first()).is_some_and(|time| age > time + PATIENCE) {
            self.stopped_repeat = Some(key.part);
        }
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

    /// The run that this one repeats, or else this one.
    fn first(&self) -> Self {
        Self { is_repeat: false, ..self.clone() }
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
    pub fn new(part: u8, solver: Option<&str>, runs: Result<Vec<Run>>) -> Self {
        let mut runs = runs.unwrap_or_else(|error| vec![Run::failed(part, format!("{error:#}"))]);
        let mut answers: Vec<String> =
            runs.iter().filter_map(|run| run.answer.as_deref().ok()).map(spelled).collect();
        answers.dedup();
        if runs.is_empty() {
            let name = solver.map(|name| format!(" {name:?}")).unwrap_or_default();
            let run = Run::failed(part, format!("part {part} has no solver{name}"));
            runs.push(Run { outcome: Outcome::Unwritten, ..run });
        } else if answers.len() > 1 {
            let why = format!("the solvers give {}. Pick one with -s", answers.join(" and "));
            runs.push(Run::failed(part, why));
        }
        Self { answer: answers.pop().filter(|_| runs.iter().all(|run| run.answer.is_ok())), runs }
    }

    fn time(&self) -> Duration {
        Duration::from_nanos(self.runs.iter().map(Run::time_ns).sum())
    }

    /// The first run that gave no answer.
    pub fn failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| run.answer.is_err())
    }

    /// Whether any run gave no answer, or not the one on record.
    pub fn fails(&self, on_record: &Answers) -> bool {
        self.runs.iter().any(|run| run.grade(on_record).is_failure())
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
