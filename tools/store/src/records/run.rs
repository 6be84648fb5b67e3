use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::time::Duration;

use output::{Colour, Faults, note, note_in, printable, say};
use serde::{Deserialize, Serialize};

use super::{Grade, Outcome};
use crate::answers::{Answers, spelled};
use crate::letters;

/// One run of one solver on one text.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// Such as `Day 7 - Part 1`.
    pub title: String,
    pub part: u8,
    /// The answer, or a whole message that says why there is none.
    pub answer: Result<String, String>,
    pub outcome: Outcome,
    pub panicked_at: Option<String>,
    pub generator: Duration,
    pub runner: Duration,
    pub settings_read: BTreeSet<String>,
}

impl Run {
    pub fn failed(part: u8, why: String) -> Self {
        Self {
            title: String::new(),
            part,
            answer: Err(why),
            outcome: Outcome::Failed,
            panicked_at: None,
            generator: Duration::ZERO,
            runner: Duration::ZERO,
            settings_read: BTreeSet::new(),
        }
    }

    pub fn grade(&self, on_record: &Answers) -> Grade {
        match (&self.answer, on_record.get(self.part)) {
            (Err(_), _) => Grade::Failed,
            _ if self.objection(on_record).is_some() => Grade::Wrong,
            (_, None) => Grade::Unchecked,
            (Ok(answer), Some(expected)) if spelled(answer) == spelled(expected) => Grade::Right,
            _ => Grade::Wrong,
        }
    }

    /// Why the site has ruled this answer out. A picture that spells nothing may still be the right one.
    fn objection(&self, on_record: &Answers) -> Option<String> {
        let answer = self.answer.as_deref().ok().map(spelled).filter(|own| !own.contains('\n'))?;
        on_record.verdicts.objection(self.part, &answer)
    }

    pub fn time_ns(&self) -> u64 {
        (self.generator + self.runner).as_nanos() as u64
    }

    /// Prints the answer as cargo-aoc does. The first answer takes the `year` as its heading.
    pub fn print(&self, year: &mut Option<u32>) {
        let Self { title, answer: Ok(answer), generator, runner, .. } = self else { return };
        year.take().into_iter().for_each(|year| say(format_args!("AOC {year}")));
        // An answer may quote the input, which a terminal must not obey.
        let answer = if io::stdout().is_terminal() { printable(answer) } else { answer.to_owned() };
        // A picture starts on a line of its own, so that its rows line up.
        let answer = answer.trim_matches('\n');
        let gap = if answer.contains('\n') { '\n' } else { ' ' };
        say(format_args!(
            "{title} :{gap}{answer}\n\tgenerator: {generator:?},\n\trunner: {runner:?}\n"
        ));
    }

    /// Says what a picture spells, and whether the answer is the one on record for this `input`. Only
    /// a part with no answer is a fault.
    pub fn mark(&self, input: &str, on_record: &Answers, faults: &mut Faults) {
        if let Some(letters) = self.answer.as_deref().ok().and_then(letters::read) {
            note(format_args!("{} spells {letters}", self.title));
        }
        let account = || self.account(input, on_record);
        match self.grade(on_record) {
            Grade::Right => note_in(Colour::Green, format_args!("right: {}", account())),
            Grade::Wrong => note_in(Colour::Red, format_args!("wrong: {}", account())),
            Grade::Failed => faults.report(&account()),
            Grade::Unchecked | Grade::Recorded => {}
        }
    }

    /// Sets an answer beside the one on record, or says why there is none.
    pub fn account(&self, input: &str, on_record: &Answers) -> String {
        let answer = match &self.answer {
            Ok(answer) => spelled(answer),
            Err(why) => return why.clone(),
        };
        let expected = spelled(on_record.get(self.part).unwrap_or_default());
        let gap = if answer.contains('\n') || expected.contains('\n') { '\n' } else { ' ' };
        let gives = format!("{} on {input} gives{gap}{answer}", self.title);
        let guessed = if on_record.is_guessed(self.part) { " (guessed)" } else { "" };
        match (self.grade(on_record), self.objection(on_record)) {
            (_, Some(objection)) if expected.is_empty() || expected == answer => {
                format!("{gives}, but the site said that {objection}")
            }
            (Grade::Wrong, _) => {
                format!("{gives}{gap}but the answer on record is{gap}{expected}{guessed}")
            }
            _ => gives,
        }
    }
}
