//! One part on one text, and what its result counts for.

use store::answers::spelled;
use store::examples::Example;

use crate::{Ran, RunKey};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// An example whose answer the user has given or corrected. No other holds a part back.
    Firm,
    /// An example with no answer or a guessed one. It may not suit the part, and may never end.
    Loose,
    Input,
    /// The other part on the input, to see whether it reads a setting, and still earns its star.
    Probe,
    /// The part in hand on the input again, to see whether it gives the same answer.
    Repeat,
}

impl Role {
    pub fn is_example(self) -> bool {
        matches!(self, Self::Firm | Self::Loose)
    }

    /// The user has not asked for such a run, so nothing of it is shown.
    pub fn is_check(self) -> bool {
        matches!(self, Self::Probe | Self::Repeat)
    }
}

/// One part on one text.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub part: u8,
    pub on: &'a Example,
    pub role: Role,
    pub ran: Option<&'a Ran>,
    /// Whether it has run for three seconds and has not ended.
    pub is_slow: bool,
}

impl<'a> Trial<'a> {
    pub fn key(&self) -> RunKey {
        RunKey { is_repeat: self.role == Role::Repeat, ..RunKey::new(self.part, self.on) }
    }

    pub fn answer(&self) -> Option<&'a str> {
        self.ran?.answer.as_deref()
    }

    /// The answer on record, as it is compared.
    pub fn expected(&self) -> Option<String> {
        self.on.answers.get(self.part).map(spelled)
    }

    pub fn is_guess(&self) -> bool {
        self.on.answers.is_guessed(self.part)
    }

    /// A guess with no answer may be no example at all, so how it ends counts for nothing.
    pub fn counts(&self) -> bool {
        self.on.answers.get(self.part).is_some() || !self.is_guess()
    }

    /// Whether it has run, and has given no answer, or not the one on record.
    pub fn fails(&self) -> bool {
        self.counts() && self.ran.is_some_and(|ran| ran.fails(&self.on.answers))
    }

    /// People print their parsed input before they write a part, so an unwritten one holds nothing back.
    pub fn holds_back(&self) -> bool {
        self.role == Role::Firm && self.fails() && !self.ran.is_some_and(Ran::is_unwritten)
    }
}
