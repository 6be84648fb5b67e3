//! The rules for what may be posted, and for when to ask first.

use std::fmt;

use output::is_obeyed;
use store::answers::spelled;
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::workspace::shown;

use crate::{Choices, Facts, InputRuns, Judgement, Role, Trial};

/// The longest real answer that we know of has 48 characters.
pub const LONGEST_ANSWER: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub part: u8,
    /// A year's last star has no answer.
    pub answer: Option<String>,
    /// The reasons to ask first.
    pub doubts: Vec<String>,
    /// Whether the site has accepted it already, so that there is nothing to post.
    pub is_won: bool,
    /// The labels of the guessed examples that the solver passes. A typed answer has no such list.
    pub passed_guesses: Option<Vec<String>>,
}

impl Offer {
    /// The offer for an answer that no solver gave.
    pub fn typed(facts: &Facts, part: u8, answer: &str) -> Result<Self, String> {
        Self::new(facts, part, spelled(answer), Vec::new(), None)
    }

    pub(crate) fn of_solver(
        facts: &Facts,
        judgement: &Judgement<'_>,
        choices: &Choices,
    ) -> Result<Self, String> {
        let part = judgement.part;
        if !facts.has_answer(part) {
            return Self::typed(facts, part, "");
        }
        facts.faults.first().map_or(Ok(()), |fault| Err(fault.clone()))?;
        let answer = judgement.input(part).and_then(Trial::answer);
        let answer = answer.ok_or(format!("part {part} gave no answer, so nothing was sent"))?;

        let (examples, mut doubts) = (judgement.examples(part), Vec::new());
        let mut unfinished =
            examples.clone().filter(|trial| trial.ran.is_none() && trial.expected().is_some());
        if choices.input != InputRuns::Anyway
            && unfinished.clone().any(|trial| trial.role == Role::Firm)
        {
            return Err(format!("part {part} has not been tried on all its examples"));
        } else if examples.clone().any(Trial::fails) {
            doubts.push(format!("part {part} fails an example"));
        } else if unfinished.next().is_some() {
            doubts.push(format!("part {part} has not finished an example"));
        }
        if answer.parse::<f64>().is_ok_and(|number| number <= 0.0) {
            doubts.push("real answers are hardly ever zero or negative".to_owned());
        }
        let unread = judgement.unread_settings(&facts.input);
        doubts.extend(unread.map(|name| format!("no solver read the setting `{name}`")));

        let passed = examples.filter(|trial| {
            trial.on.answers.is_guessed(part) && trial.answer().is_some() && !trial.fails()
        });
        let passed: Vec<String> = passed.map(|trial| trial.on.label.clone()).collect();
        Self::new(facts, part, answer.to_owned(), doubts, Some(passed))
    }

    fn new(
        facts: &Facts,
        part: u8,
        answer: String,
        mut doubts: Vec<String>,
        passed_guesses: Option<Vec<String>>,
    ) -> Result<Self, String> {
        facts.faults.first().map_or(Ok(()), |fault| Err(fault.clone()))?;
        let (verdicts, on_record) = (&facts.verdicts, &facts.input.answers);
        let is_won = verdicts.accepted(part).is_some();
        if !facts.has_answer(part) {
            return Ok(Self { part, answer: None, doubts, is_won, passed_guesses });
        }
        check_form(&answer)?;
        if let Some(objection) = verdicts.objection(part, &answer) {
            let file = shown(&Verdicts::path(facts.puzzle));
            return Err(format!("{answer} was not sent: {objection}, as {file} records"));
        }
        let first = verdicts.accepted(1).or(on_record.get(1)).map(spelled);
        if part == 2 && first.as_ref() == Some(&answer) {
            doubts.push("it is the same as part 1's answer".to_owned());
        }
        // A typed answer may be what a picture on record spells.
        let differs =
            |old: &String| *old != answer && (passed_guesses.is_some() || !old.contains('\n'));
        if let Some(old) = on_record.get(part).map(spelled).filter(differs) {
            doubts.push(format!("the answer on record is {old}"));
        }
        doubts.retain(|_| !is_won);
        Ok(Self { part, answer: Some(answer), doubts, is_won, passed_guesses })
    }

    pub fn doubt(&self) -> String {
        self.doubts.join(", and ")
    }

    /// What the site client needs to post this.
    pub fn order(
        self,
        Puzzle { year, day }: Puzzle,
        window: Option<cli::Window>,
    ) -> cli::PostOrder {
        let Self { part, answer, passed_guesses, .. } = self;
        cli::PostOrder { year, day, part, answer, passed_guesses, window }
    }
}

/// Refuses an answer that could not be right for any puzzle.
fn check_form(answer: &str) -> Result<(), String> {
    let length = answer.chars().count();
    Err(if answer.is_empty() {
        "the answer is empty, so it was not sent".to_owned()
    } else if answer.contains('\n') {
        format!("the answer has several lines. Send what it spells with --answer:\n{answer}")
    } else if length > LONGEST_ANSWER {
        format!(
            "the answer was not sent: it has {length} characters, and the limit is {LONGEST_ANSWER}"
        )
    } else if answer.contains(is_obeyed) {
        format!("{answer} was not sent: it holds control characters")
    } else {
        return Ok(());
    })
}

impl fmt::Display for Offer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.answer {
            Some(answer) => write!(formatter, "{answer} for part {}", self.part),
            None => formatter.write_str("a claim to the last star"),
        }
    }
}
