//! Keeps the judge's papers, and says which process to start next. A process is known by its ticket,
//! and whatever comes from one that is no longer wanted is ignored.

use std::collections::BTreeSet;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use launcher::program::Program;
use launcher::snapshot::Snapshot;
use store::job::Job;
use store::records::Run;

use crate::{Choices, Facts, InputRuns, Judgement, Ran, Results, Role, RunKey, Trial, judge};

/// A run that may never end goes first, like any other. But after this long the rest go ahead.
const HEAD_START: Duration = Duration::from_millis(200);
/// With no keys to stop such a run, it is given up after this long, once the others are done.
const PATIENCE: Duration = Duration::from_secs(3);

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

pub struct Desk {
    pub facts: Facts,
    pub results: Results,
    pub choices: Choices,
    pub build: BuildState,
    pub running: Vec<Running>,
    /// Nothing is built or run while this holds.
    pub is_stopped: bool,
    tickets: u64,
}

impl Desk {
    pub fn new(facts: Facts, choices: Choices) -> Self {
        let (results, running) = (Results::default(), Vec::new());
        Self {
            facts,
            results,
            choices,
            build: BuildState::Wanted,
            running,
            is_stopped: false,
            tickets: 0,
        }
    }

    pub fn judge(&self) -> Judgement<'_> {
        judge(&self.facts, &self.results, &self.choices)
    }

    /// Takes the files as they are now. Results for texts that are gone are forgotten, since someone
    /// who undoes an edit expects its prints again.
    pub fn see(&mut self, facts: Facts) {
        if facts.source != self.results.source {
            self.start_over();
        }
        let texts = facts.examples.iter().chain([&facts.input]).chain(&self.choices.only);
        let keys: BTreeSet<RunKey> =
            texts.flat_map(|on| [1, 2].map(|part| RunKey::new(part, on))).collect();
        self.results.runs.retain(|key, _| keys.contains(key));
        self.facts = facts;
    }

    /// Forgets every result, and has the day built again.
    pub fn start_over(&mut self) {
        self.build = BuildState::Wanted;
        self.forget_results();
    }

    pub fn forget_results(&mut self) {
        self.results.runs.clear();
        self.running.clear();
    }

    pub fn stop(&mut self) {
        self.is_stopped = true;
        self.running.clear();
        if matches!(self.build, BuildState::Running(..)) {
            self.build = BuildState::Wanted;
        }
    }

    /// If a build is due, this counts it as started.
    pub fn start_build(&mut self, now: Instant) -> Option<Ticket> {
        (self.build == BuildState::Wanted && !self.is_stopped).then(|| {
            let ticket = self.new_ticket();
            self.set_build(BuildState::Running(ticket, now), self.facts.source.clone());
            ticket
        })
    }

    /// `source` is what that build is of.
    pub fn set_build(&mut self, build: BuildState, source: Snapshot) {
        (self.build, self.facts.source, self.results.source) = (build, source.clone(), source);
    }

    /// Whether this process is still wanted.
    pub fn awaits(&self, ticket: Ticket) -> bool {
        matches!(self.build, BuildState::Running(own, _) if own == ticket)
            || self.running.iter().any(|running| running.ticket == ticket)
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.build, BuildState::Running(..)) || !self.running.is_empty()
    }

    pub fn started(&self, trial: &Trial<'_>) -> Option<Instant> {
        let key = trial.key();
        self.running.iter().find(|running| running.key == key).map(|running| running.since)
    }

    /// Drops the runs that are no longer wanted. If another is due, this counts it as started.
    pub fn start_run(&mut self, now: Instant) -> Option<Running> {
        if self.build != BuildState::Ready || self.is_stopped {
            return None;
        }
        let ticket = self.new_ticket();
        let wanted = judge(&self.facts, &self.results, &self.choices).wanted;
        self.running.retain(|running| wanted.iter().any(|trial| trial.key() == running.key));
        let mut passes_a_firm_one = false;
        for trial @ &Trial { on, role, .. } in &wanted {
            let blocks = role == Role::Input
                || role == Role::Firm && self.choices.input != InputRuns::Anyway;
            match self.started(trial) {
                Some(since) if blocks || now < since + HEAD_START => return None,
                Some(_) => passes_a_firm_one |= role == Role::Firm,
                // There may be hundreds of these, so they always take turns.
                None if passes_a_firm_one && role == Role::Firm => {}
                None => {
                    let (key, name, label) = (trial.key(), on.name.clone(), on.label.clone());
                    self.running.push(Running { ticket, key, role, name, label, since: now });
                    return self.running.last().cloned();
                }
            }
        }
        None
    }

    /// Takes a result, and returns the trials that it is for. Equal texts share one run.
    pub fn finish(&mut self, ticket: Ticket, runs: Result<Vec<Run>>) -> Vec<Trial<'_>> {
        let Some(at) = self.running.iter().position(|running| running.ticket == ticket) else {
            return Vec::new();
        };
        let key = self.running.remove(at).key;
        self.results.runs.insert(key.clone(), Ran::new(key.part, runs));
        let mut trials = self.judge().trials;
        trials.retain(|trial| {
            trial.role != Role::Probe
                && trial.part == key.part
                && trial.on.text == key.text
                && trial.key() == key
        });
        trials
    }

    /// For those who have no keys: a run to give up on, and the result to `finish` it with.
    pub fn overdue(&self, now: Instant) -> Option<(Ticket, Result<Vec<Run>>)> {
        let late = self.running.iter().find(|running| now > running.since + PATIENCE)?;
        let may_never_end = |trial: &Trial<'_>| matches!(trial.role, Role::Loose | Role::Probe);
        let why = || anyhow!("part {} on {} was slow, so it was stopped", late.key.part, late.name);
        self.judge().wanted.iter().all(may_never_end).then(|| (late.ticket, Err(why())))
    }

    fn new_ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }
}

impl Running {
    /// Has the program do this run. `start` runs the process to its end.
    pub fn carry_out(
        self,
        program: &Program,
        year: u32,
        solver: Option<String>,
        start: impl FnOnce(Command) -> io::Result<ExitStatus>,
    ) -> Result<Vec<Run>> {
        let RunKey { part, text, settings } = self.key;
        Job { year, part, solver, name: self.name, settings }.send(&text, program.bare(), start)
    }
}
