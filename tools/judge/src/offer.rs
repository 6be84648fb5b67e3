//! The rules for what may be posted.

use std::fmt;

use output::is_obeyed;
use store::answers::spelled;
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::workspace::shown;

use crate::{Choices, Doubt, Facts, InputRuns, Judgement, Role, Trial, doubts};

/// The longest real answer that we know of has 48 characters.
pub const LONGEST_ANSWER: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub part: u8,
    /// A year's last star has no answer.
    pub answer: Option<String>,
    /// The reasons to ask first.
    pub doubts: Vec<Doubt>,
    /// Whether the site has accepted it already, so that there is nothing to post.
    pub is_won: bool,
    /// Whether no solver gave it.
    pub is_typed: bool,
    solver: Option<String>,
}

impl Offer {
    /// Returns why nothing may be posted, if nothing may.
    pub(crate) fn new(
        facts: &Facts,
        judgement: &Judgement<'_>,
        choices: &Choices,
    ) -> Result<Self, String> {
        facts.faults.first().map_or(Ok(()), |fault| Err(fault.clone()))?;
        let (part, is_typed) =
            (judgement.part, choices.typed.is_some() || !facts.has_answer(judgement.part));
        let is_won = facts.verdicts().accepted(part).is_some();
        let solver = choices.solver.clone();
        let offer = Self { part, answer: None, doubts: Vec::new(), is_won, is_typed, solver };
        if !facts.has_answer(part) {
            return Ok(offer);
        }
        let solved = judgement.input(part).and_then(Trial::answer);
        let answer = choices.typed.as_deref().or(solved).map(spelled);
        let answer = answer.ok_or(format!("part {part} gave no answer, so nothing was sent"))?;
        let is_untried = |trial: &Trial<'_>| trial.role == Role::Firm && trial.ran.is_none();
        if choices.input != InputRuns::Anyway && judgement.examples(part).any(is_untried) {
            return Err(format!("part {part} has not been tried on all its examples"));
        }
        check_form(&answer)?;
        if let Some(objection) = facts.verdicts().objection(part, &answer) {
            let file = shown(&Verdicts::path(facts.puzzle));
            return Err(format!("{answer} was not sent: {objection}, as {file} records"));
        }

        let mut doubts =
            if is_typed { Vec::new() } else { doubts::of_solver(facts, judgement, &answer) };
        doubts.extend(doubts::of_any(facts, part, &answer, is_typed));
        doubts.retain(|_| !is_won);
        for next in 1..doubts.len() {
            if doubts[next - 1].advice == doubts[next].advice {
                doubts[next - 1].advice.clear();
            }
        }
        Ok(Self { answer: Some(answer), doubts, ..offer })
    }

    pub fn name(&self) -> &str {
        self.answer.as_deref().unwrap_or("the claim")
    }

    /// What the site client needs to post this.
    pub fn order(self, facts: &Facts, window: Option<cli::Window>) -> cli::PostOrder {
        let Puzzle { year, day } = facts.puzzle;
        let Self { part, answer, is_typed, solver, .. } = self;
        let source = (!is_typed && solver.is_none()).then(|| facts.source.digest());
        cli::PostOrder { year, day, part, answer, is_typed, source, window }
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
