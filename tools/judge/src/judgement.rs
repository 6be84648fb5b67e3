//! Works out which runs count, and which of them are still wanted.

use store::examples::Example;

use crate::results::Results;
use crate::{Choices, Facts, InputRuns, Offer, Role, RunKey, Trial};

/// Which of the runs that a post waits for are due.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Checks {
    None,
    /// The examples, and the other part.
    Early,
    /// The post is about to go, so the repeats are due as well.
    Last,
}

pub struct Judgement<'a> {
    /// The part in hand.
    pub part: u8,
    /// Every run that counts, with the most useful first.
    pub trials: Vec<Trial<'a>>,
    /// Those that should run now. A running job that is not among them is no longer wanted.
    pub wanted: Vec<Trial<'a>>,
    /// Those of the wanted that a post is waiting for.
    pub(crate) checks: Vec<Trial<'a>>,
    /// What else the part in hand has given for the input. `None` is a failure.
    pub(crate) other_answers: Vec<Option<&'a str>>,
    /// The part whose repeat has been stopped.
    stopped_repeat: Option<u8>,
    /// What may be posted, or why nothing may.
    pub offer: Result<Offer, String>,
}

pub(crate) fn judge<'a>(
    facts: &'a Facts,
    results: &'a Results,
    choices: &'a Choices,
    checks: Checks,
) -> Judgement<'a> {
    let in_hand = facts.verdicts().part_in_hand(choices.part);
    let first = if facts.verdicts().accepted(2).is_some() { 1 } else { in_hand };
    let (mut trials, mut wanted): (Vec<Trial<'a>>, Vec<Trial<'a>>) = (Vec::new(), Vec::new());
    for part in [first, 3 - first] {
        let mut is_held_back = false;
        for (on, role) in choices.texts(facts, part) {
            let trial = results.trial(part, on, role);
            is_held_back |= trial.holds_back() && choices.input != InputRuns::Anyway;
            let waits = role == Role::Input && is_held_back;
            wanted.extend((trial.ran.is_none() && !waits).then_some(trial));
            trials.push(trial);
            // A puzzle that was solved long ago is guessed after its star, so no star has ended the guess.
            if role == Role::Input
                && trial.answer().is_some_and(|own| facts.verdicts().accepted(part) == Some(own))
            {
                trials.retain(|own| !(own.part == part && own.is_guess() && own.fails()));
            }
        }
    }
    let may_give_up = |trial: &Trial<'_>| match trial.role {
        Role::Firm => choices.input == InputRuns::Anyway,
        role => role == Role::Loose,
    };
    if choices.has_no_keys && wanted.iter().all(may_give_up) {
        // Firm examples take turns, and one that is slow is doubt enough.
        let is_stuck = wanted.iter().any(|trial| trial.role == Role::Firm && trial.is_slow);
        wanted.retain(|trial| !(trial.is_slow || trial.role == Role::Firm && is_stuck));
    }
    let (offer, other_answers) = (Err(String::new()), Vec::new());
    let mut judgement = Judgement {
        part: in_hand,
        trials,
        wanted,
        checks: Vec::new(),
        other_answers,
        stopped_repeat: results.stopped_repeat,
        offer,
    };
    judgement.add_checks(facts, results, checks);
    Judgement { offer: Offer::new(facts, &judgement, choices), ..judgement }
}

impl<'a> Judgement<'a> {
    /// Adds the runs that are done only to find out whether the answer in hand is in doubt.
    fn add_checks(&mut self, facts: &'a Facts, results: &'a Results, checks: Checks) {
        let (part, other, input) = (self.part, 3 - self.part, &facts.input);
        let answered = self.input(part).and_then(|trial| trial.ran);
        let Some(ran) = answered.filter(|ran| ran.answer.is_some()) else { return };
        let is_due = |trial: &Trial<'_>| trial.ran.is_none() && !trial.is_slow;
        let has_unread = input.answers.settings.keys().any(|name| !ran.has_read(name));
        let mut awaited: Vec<Trial<'a>> = Vec::new();
        if facts.has_input_for(other) && (has_unread || facts.verdicts().accepted(other).is_some())
        {
            let probe = results.trial(other, input, Role::Probe);
            // If that run is wanted already, it keeps its place and its role.
            self.wanted.extend((has_unread && is_due(&probe)).then_some(probe));
            self.trials.push(probe);
            awaited.push(probe);
        }
        let key = RunKey::new(part, input);
        let answers = results.given.get(&key).into_iter().flatten();
        self.other_answers =
            answers.filter(|&own| *own != ran.answer).map(Option::as_deref).collect();
        let wants_repeat = results.next_repeat(&key).is_some();
        if checks == Checks::Last && self.other_answers.is_empty() && wants_repeat {
            awaited.push(Trial { part, on: input, role: Role::Repeat, ran: None, is_slow: false });
        }
        let examples: Vec<Trial<'a>> = self.examples(part).copied().filter(Trial::counts).collect();
        // One slow example is doubt enough.
        if !examples.iter().any(|trial| trial.is_slow) {
            awaited.splice(..0, examples);
        }
        if checks != Checks::None && facts.verdicts().accepted(part).is_none() {
            self.checks = awaited.into_iter().filter(is_due).collect();
            self.wanted.splice(..0, self.checks.clone());
        }
    }

    pub fn examples(&self, part: u8) -> impl Iterator<Item = &Trial<'a>> + Clone {
        self.trials.iter().filter(move |trial| trial.part == part && trial.role.is_example())
    }

    pub fn input(&self, part: u8) -> Option<&Trial<'a>> {
        self.trials.iter().find(|trial| trial.part == part && trial.role == Role::Input)
    }

    pub(crate) fn probe(&self) -> Option<&Trial<'a>> {
        self.trials.iter().find(|trial| trial.role == Role::Probe)
    }

    /// What to tell the user of each slow run that has been stopped: an example, the other part or a repeat.
    pub fn given_up(&self) -> Vec<String> {
        let is_stopped = |trial: &&Trial<'_>| {
            trial.is_slow
                && trial.role != Role::Input
                && self.wanted.iter().all(|wanted| wanted.key() != trial.key())
        };
        let runs = self.trials.iter().filter(is_stopped);
        runs.map(|Trial { part, on, .. }| format!("part {part} on {}", on.name))
            .chain(self.stopped_repeat.map(|part| format!("a repeat of part {part}")))
            .map(|run| {
                format!(
                    "{run} was slow, so it was stopped. Any file that it writes may be half written"
                )
            })
            .collect()
    }

    /// The settings of this text that no part has read so far. Such a name is probably misspelt.
    pub fn unread_settings(&self, on: &'a Example) -> impl Iterator<Item = &'a String> {
        on.answers.settings.keys().filter(move |name| {
            !self.trials_on(on).any(|trial| trial.ran.is_some_and(|ran| ran.has_read(name)))
        })
    }

    fn trials_on(&self, on: &Example) -> impl Iterator<Item = &Trial<'a>> {
        self.trials.iter().filter(move |trial| std::ptr::eq(trial.on, on))
    }

    /// A warning of a setting that was not read, once every part that might read it has had its run.
    pub fn warning(&self) -> Option<String> {
        let mut settled = self.trials.iter().filter(|_| self.wanted.is_empty());
        settled.find_map(|&Trial { part, on, ran, .. }| {
            let ran = ran.filter(|ran| ran.answer.is_some())?;
            on.answers.settings.keys().find(|name| !ran.has_read(name))?;
            let name = self.unread_settings(on).next()?;
            let mut others = self.trials_on(on).filter(|trial| trial.part != part);
            let is_whole = match on.answers.get(3 - part) {
                Some(_) => others.any(|trial| trial.answer().is_some()),
                None => !others.any(|trial| trial.is_slow),
            };
            is_whole.then(|| format!("no part read the setting `{name}` of the {}", on.label))
        })
    }
}
