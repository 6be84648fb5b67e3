//! Keeps the judge's papers, and says which process to start next. A process is known by its ticket,
//! and whatever comes from one that is no longer wanted is ignored.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;
use store::examples::Example;
use store::records::Run;

use crate::judgement::{Checks, judge};
use crate::results::Results;
use crate::{Choices, Facts, InputRuns, Judgement, Ran, Role, RunKey, Trial};

/// A run that may never end goes first, like any other. But after this long the rest go ahead.
const HEAD_START: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

#[derive(Clone, Debug, PartialEq)]
pub enum BuildState {
    Wanted,
    Running(Ticket, Instant),
    /// With the first error.
    Failed(String),
    Ready,
}

#[derive(Clone)]
pub struct Running {
    pub ticket: Ticket,
    pub key: RunKey,
    pub role: Role,
    pub name: String,
    pub label: String,
    pub since: Instant,
}

/// Only the driver changes the desk, and it lends it to others just for reading.
pub struct Desk {
    pub facts: Facts,
    pub choices: Choices,
    pub build: BuildState,
    /// While this holds, nothing is built, and only the checks for a post are run.
    pub is_stopped: bool,
    pub(crate) results: Results,
    checks: Checks,
    running: Vec<Running>,
    /// The examples that come next. There may be thousands, so the judge is not asked before each.
    queue: VecDeque<Running>,
    tickets: u64,
}

impl Desk {
    pub fn judge(&self) -> Judgement<'_> {
        judge(&self.facts, &self.results, &self.choices, self.checks)
    }

    /// A part on any text, whether or not the judge counts it.
    pub fn trial<'a>(&'a self, part: u8, on: &'a Example) -> Trial<'a> {
        self.results.trial(part, on, Role::Loose)
    }

    /// The run that has this ticket, if it is still wanted.
    pub fn running(&self, ticket: Ticket) -> Option<&Running> {
        self.running.iter().find(|running| running.ticket == ticket)
    }

    /// Whether this process is still wanted.
    pub fn awaits(&self, ticket: Ticket) -> bool {
        matches!(self.build, BuildState::Running(own, _) if own == ticket)
            || self.running(ticket).is_some()
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.build, BuildState::Running(..)) || !self.running.is_empty()
    }

    pub fn started(&self, trial: &Trial<'_>) -> Option<&Running> {
        let key = trial.key();
        self.running.iter().find(|running| running.key == key)
    }

    pub(crate) fn new(facts: Facts, choices: Choices) -> Self {
        Self {
            results: Results::default(),
            checks: Checks::None,
            build: if choices.typed.is_some() { BuildState::Ready } else { BuildState::Wanted },
            running: Vec::new(),
            queue: VecDeque::new(),
            is_stopped: false,
            tickets: 0,
            facts,
            choices,
        }
    }

    /// Results for texts that are gone are forgotten, since someone who undoes an edit expects its
    /// prints again.
    pub(crate) fn see(&mut self, facts: Facts) {
        if facts.source.changed_since(&self.facts.source).is_some() {
            self.start_over(true);
            self.results.given.clear();
        }
        let texts = facts.examples.iter().chain([&facts.input]).chain(&self.choices.only);
        let keys: BTreeSet<RunKey> =
            texts.flat_map(|on| [1, 2].map(|part| RunKey::new(part, on))).collect();
        self.results.retain(|key| keys.contains(key));
        self.results.given.retain(|key, _| keys.contains(key));
        self.facts = facts;
        self.queue.clear();
    }

    pub(crate) fn check(&mut self, checks: Checks) {
        if std::mem::replace(&mut self.checks, checks) != checks {
            self.queue.clear();
        }
    }

    /// The user wants to see the prints of the example that runs alone.
    pub(crate) fn forget_the_only_run(&mut self) {
        if let Some(only) = &self.choices.only {
            self.results.retain(|key| *key != RunKey::new(key.part, only));
            self.running.clear();
        }
    }

    pub(crate) fn start_over(&mut self, builds: bool) {
        if builds {
            self.build = BuildState::Wanted;
        }
        self.results.start_over();
        self.running.clear();
        self.resume();
    }

    pub(crate) fn resume(&mut self) {
        self.is_stopped = false;
        self.queue.clear();
    }

    pub(crate) fn stop(&mut self) {
        self.is_stopped = true;
        self.running.clear();
        self.queue.clear();
        if matches!(self.build, BuildState::Running(..)) {
            self.build = BuildState::Wanted;
        }
    }

    /// If a build is due, this counts it as started.
    pub(crate) fn start_build(&mut self, now: Instant) -> Option<Ticket> {
        (self.build == BuildState::Wanted && !self.is_stopped).then(|| {
            let ticket = self.new_ticket();
            self.build = BuildState::Running(ticket, now);
            ticket
        })
    }

    pub(crate) fn notice_slow_runs(&mut self, now: Instant) {
        for Running { key, since, .. } in &self.running {
            self.results.notice(key, now.saturating_duration_since(*since));
        }
    }

    /// If another run is due, this counts it as started.
    pub(crate) fn start_run(&mut self, now: Instant) -> Option<Running> {
        if self.build != BuildState::Ready {
            return None;
        }
        let is_young = |running: &Running| now < running.since + HEAD_START;
        if !self.queue.is_empty() && self.running.iter().any(is_young) {
            return None;
        } else if self.queue.is_empty() || self.running.iter().any(|own| own.role == Role::Firm) {
            self.queue = self.plan(now);
        }
        let next = Running { ticket: self.new_ticket(), since: now, ..self.queue.pop_front()? };
        self.running.push(next.clone());
        Some(next)
    }

    /// Drops the runs that are no longer wanted. Returns the run that is due, and the examples that
    /// come straight after it.
    fn plan(&mut self, now: Instant) -> VecDeque<Running> {
        let judgement = judge(&self.facts, &self.results, &self.choices, self.checks);
        let wanted = if self.is_stopped { judgement.checks } else { judgement.wanted };
        self.running.retain(|running| wanted.iter().any(|trial| trial.key() == running.key));
        let (mut plan, mut keys, mut passes_a_firm_one) = (VecDeque::new(), BTreeSet::new(), false);
        for trial @ &Trial { on, role, .. } in &wanted {
            let blocks = role == Role::Input
                || role == Role::Firm && self.choices.input != InputRuns::Anyway;
            match self.started(trial) {
                Some(run) if blocks || now < run.since + HEAD_START => break,
                Some(_) => passes_a_firm_one |= role == Role::Firm,
                // There may be hundreds of these, so they always take turns.
                None if passes_a_firm_one && role == Role::Firm => {}
                // Whether this run is wanted may depend on how the examples before it end.
                None if !plan.is_empty() && !role.is_example() => break,
                None if keys.insert(trial.key()) => {
                    let (key, name, label) = (trial.key(), on.name.clone(), on.label.clone());
                    let waiting = Running { ticket: Ticket(0), key, role, name, label, since: now };
                    plan.push_back(waiting);
                    if !role.is_example() {
                        break;
                    }
                }
                None => {}
            }
        }
        plan
    }

    /// Takes a result, and returns the trials that it is for. Equal texts share one run.
    pub(crate) fn finish(&mut self, ticket: Ticket, runs: Result<Vec<Run>>) -> Vec<Trial<'_>> {
        let at = self.running.iter().position(|running| running.ticket == ticket);
        let Some(Running { key, role, .. }) = at.map(|at| self.running.remove(at)) else {
            return Vec::new();
        };
        self.results.take(key.clone(), Ran::new(key.part, self.choices.solver.as_deref(), runs));
        let mut texts = self.choices.texts(&self.facts, key.part);
        texts.retain(|(on, _)| !role.is_check() && key.is_on(on));
        texts.into_iter().map(|(on, role)| self.results.trial(key.part, on, role)).collect()
    }

    fn new_ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }
}
