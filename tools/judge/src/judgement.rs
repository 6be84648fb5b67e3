//! Works out which runs count, and which of them are still wanted.

use store::answers::{self, spelled};
use store::examples::Example;

use crate::{Facts, Offer, Ran, Results, RunKey};

/// What the user has asked for, with flags or with keys.
#[derive(Clone, Default)]
pub struct Choices {
    pub part: Option<u8>,
    pub input: InputRuns,
    /// Runs this example and nothing else. It need not be in use, or in any file.
    pub only: Option<Example>,
    /// Leaves out an example that has no answer and is no guess, since it cannot bear on a post.
    pub is_for_post: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum InputRuns {
    Never,
    #[default]
    AfterExamples,
    Anyway,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// An example whose answer the user has given or corrected. No other holds a part back.
    Firm,
    /// An example with no answer or a guessed one. It may not suit the part, and may never end.
    Loose,
    Input,
    /// The other part on the input, only to see whether that part reads a setting.
    Probe,
}

/// One part on one text.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub part: u8,
    pub on: &'a Example,
    pub role: Role,
    pub ran: Option<&'a Ran>,
}

pub struct Judgement<'a> {
    /// The part in hand.
    pub part: u8,
    /// Every run that counts, with the most useful first.
    pub trials: Vec<Trial<'a>>,
    /// Those that should run now. A running job that is not among them is no longer wanted.
    pub wanted: Vec<Trial<'a>>,
    /// What may be posted, or why nothing may.
    pub offer: Result<Offer, String>,
}

pub fn judge<'a>(facts: &'a Facts, results: &'a Results, choices: &'a Choices) -> Judgement<'a> {
    let runs = (facts.source == results.source).then_some(&results.runs);
    let trial = |part: u8, on: &'a Example, role: Role| Trial {
        part,
        on,
        role,
        ran: runs.and_then(|runs| runs.get(&RunKey::new(part, on))),
    };
    let in_hand = facts.verdicts.part_in_hand(choices.part);
    if let Some(only) = &choices.only {
        let saved = facts.examples.iter().find(|example| example.is_like(only));
        let trials = vec![trial(in_hand, saved.unwrap_or(only), Role::Loose)];
        let wanted = trials.iter().copied().filter(|trial| trial.ran.is_none()).collect();
        return Judgement {
            part: in_hand,
            trials,
            wanted,
            offer: Err("only an example runs".to_owned()),
        };
    }
    let first = if facts.verdicts.accepted(2).is_some() { 1 } else { in_hand };
    let is_on = |&part: &u8| facts.has_answer(part) && choices.part.is_none_or(|only| only == part);
    let (mut trials, mut wanted): (Vec<Trial<'a>>, Vec<Trial<'a>>) = (Vec::new(), Vec::new());
    for part in [first, 3 - first].into_iter().filter(is_on) {
        let mut is_held_back = false;
        for example in facts.examples_for(part) {
            let has_answer = example.answers.get(part).is_some();
            if has_answer || example.answers.is_guessed(part) || !choices.is_for_post {
                let is_firm = has_answer && !example.answers.is_guessed(part);
                let trial = trial(part, example, if is_firm { Role::Firm } else { Role::Loose });
                is_held_back |= trial.holds_back() && choices.input != InputRuns::Anyway;
                wanted.extend(trial.ran.is_none().then_some(trial));
                trials.push(trial);
            }
        }
        if choices.input != InputRuns::Never && facts.has_input_for(part) {
            let input = trial(part, &facts.input, Role::Input);
            wanted.extend((input.ran.is_none() && !is_held_back).then_some(input));
            trials.push(input);
        }
    }

    let probe = trial(3 - in_hand, &facts.input, Role::Probe);
    let mut judgement = Judgement { part: in_hand, trials, wanted, offer: Err(String::new()) };
    if let Some(ran) = judgement.input(in_hand).and_then(|input| input.ran)
        && ran.answer.is_some()
        && facts.input.answers.settings.keys().any(|name| !ran.has_read(name))
        && facts.has_input_for(probe.part)
    {
        // If that run is wanted already, it keeps its place and its role.
        judgement.wanted.extend(probe.ran.is_none().then_some(probe));
        judgement.trials.push(probe);
    }
    Judgement { offer: Offer::of_solver(facts, &judgement, choices), ..judgement }
}

impl Facts {
    pub fn examples_for(&self, part: u8) -> Vec<&Example> {
        answers::for_part(&self.examples, part, |example| &example.answers)
    }
}

impl<'a> Judgement<'a> {
    pub fn examples(&self, part: u8) -> impl Iterator<Item = &Trial<'a>> + Clone {
        let is_example = |trial: &&Trial<'_>| matches!(trial.role, Role::Firm | Role::Loose);
        self.trials.iter().filter(move |trial| trial.part == part).filter(is_example)
    }

    pub fn input(&self, part: u8) -> Option<&Trial<'a>> {
        self.trials.iter().find(|trial| trial.part == part && trial.role == Role::Input)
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
        let has_answered = |part: u8, on: &Example| {
            self.trials_on(on).any(|trial| trial.part == part && trial.answer().is_some())
        };
        let mut settled = self.trials.iter().filter(|_| self.wanted.is_empty());
        settled.find_map(|&Trial { part, on, ran, .. }| {
            let name = self.unread_settings(on).next()?;
            let is_whole = on.answers.get(3 - part).is_none() || has_answered(3 - part, on);
            (ran?.answer.is_some() && is_whole)
                .then(|| format!("no part read the setting `{name}` of the {}", on.label))
        })
    }
}

impl<'a> Trial<'a> {
    pub fn key(&self) -> RunKey {
        RunKey::new(self.part, self.on)
    }

    pub fn answer(&self) -> Option<&'a str> {
        self.ran?.answer.as_deref()
    }

    /// The answer on record, as it is compared.
    pub fn expected(&self) -> Option<String> {
        self.on.answers.get(self.part).map(spelled)
    }

    /// Whether it has run, and has not given the answer on record.
    pub fn fails(&self) -> bool {
        self.ran.is_some() && self.expected().is_some_and(|right| self.answer() != Some(&right))
    }

    /// People print their parsed input before they write a part, so an unwritten one holds nothing back.
    pub fn holds_back(&self) -> bool {
        self.role == Role::Firm && self.fails() && !self.ran.is_some_and(Ran::is_unwritten)
    }
}
