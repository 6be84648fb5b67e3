//! The flags or keys that limit the runs.

use store::examples::Example;

use crate::{Facts, Role};

/// What the user has asked for, with flags or with keys.
#[derive(Clone, Default)]
pub struct Choices {
    pub part: Option<u8>,
    pub solver: Option<String>,
    pub input: InputRuns,
    /// Runs this example and nothing else. It need not be in use, or in any file.
    pub only: Option<Example>,
    /// An answer to offer in place of the solver's. Nothing is then built or run.
    pub typed: Option<String>,
    /// There are no keys to stop a slow example, so it is given up once the other runs are done.
    pub has_no_keys: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum InputRuns {
    Never,
    #[default]
    AfterExamples,
    Anyway,
}

impl Choices {
    /// Whether the user has asked for the other part alone.
    pub fn is_off(&self, facts: &Facts, part: u8) -> bool {
        part != facts.verdicts().part_in_hand(self.part)
            && (self.part.is_some() || self.only.is_some())
    }

    /// The texts that a part runs on, in order.
    pub(crate) fn texts<'a>(&'a self, facts: &'a Facts, part: u8) -> Vec<(&'a Example, Role)> {
        if self.is_off(facts, part) || self.typed.is_some() || !facts.has_answer(part) {
            return Vec::new();
        } else if let Some(only) = &self.only {
            let saved = facts.examples.iter().find(|example| example.is_like(only));
            return vec![(saved.unwrap_or(only), Role::Loose)];
        }
        let with_role = |on: &'a Example| {
            let is_firm = on.answers.get(part).is_some() && !on.answers.is_guessed(part);
            (on, if is_firm { Role::Firm } else { Role::Loose })
        };
        let has_input = self.input != InputRuns::Never && facts.has_input_for(part);
        let examples = facts.examples_for(part).into_iter().map(with_role);
        examples.chain(has_input.then_some((&facts.input, Role::Input))).collect()
    }
}
