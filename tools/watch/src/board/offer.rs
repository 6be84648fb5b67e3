//! What `s` would post, and the way from that key to the site.

use store::examples::Example;
use store::posting;

use super::{Board, Build, is_firm};
use crate::job::Ran;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub part: u8,
    /// A year's last star has no answer.
    pub answer: Option<String>,
    /// The reasons to ask first.
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Posting {
    Asking(Offer),
    /// It goes as soon as the site's wait is over and the site client is built.
    Waiting(Offer),
    /// It can no longer be called off.
    Sent(Offer),
}

impl Board {
    /// As for `submit`, this is the part that was picked, or else the first that is not solved.
    pub(super) fn part_to_post(&self) -> u8 {
        self.only_part.unwrap_or(if self.part1_is_solved() { 2 } else { 1 })
    }

    pub fn offer(&self) -> Option<Offer> {
        let (part, disk) = (self.part_to_post(), &self.disk);
        let is_current =
            self.build == Build::Ready && self.stale.is_none() && disk.flaws().next().is_none();
        if !is_current || self.is_examples_only || disk.guesses.accepted(part).is_some() {
            return None;
        } else if part == 2 && !self.puzzle.has_part2() {
            return Some(Offer { part, answer: None, doubt: None });
        }
        let input = disk.input.as_ref()?;
        let Ran::Answered { answer, unread_settings, .. } = self.result(part, input)? else {
            return None;
        };
        let mut examples = self.examples(part);
        examples.retain(|example| example.answers.get(part).is_some());
        let is_untried = |example: &&Example| self.result(part, example).is_none();
        if examples.iter().any(|example| is_firm(part, example) && is_untried(example))
            || posting::check_form(answer).is_err()
            || disk.guesses.ruling(part, answer).is_some()
        {
            return None;
        }
        let fails_an_example =
            examples.iter().any(|example| is_untried(example) || self.fails(part, example));
        let mut unread_settings = unread_settings.clone();
        if let Some(Ran::Answered { unread_settings: too, .. }) = self.result(3 - part, input) {
            unread_settings.retain(|name| too.contains(name));
        }
        let solving = posting::Solving { fails_an_example, unread_settings };
        let doubt = posting::doubt(part, answer, Some(&solving), &disk.guesses, &input.answers);
        Some(Offer { part, answer: Some(answer.clone()), doubt })
    }

    /// The user has pressed `s` while `seen` was on the screen.
    pub fn accept(&mut self, seen: Offer) {
        if self.posting.is_none() && self.offer().as_ref() == Some(&seen) {
            self.posting = Some(if seen.doubt.is_some() {
                Posting::Asking(seen)
            } else {
                Posting::Waiting(seen)
            });
        }
    }

    /// The user has answered the question.
    pub fn reply(&mut self, is_yes: bool) {
        if let Some(Posting::Asking(offer)) = self.posting.clone() {
            self.posting = is_yes.then_some(Posting::Waiting(offer));
        }
    }

    pub fn call_off(&mut self) {
        self.posting.take_if(|posting| !matches!(posting, Posting::Sent(_)));
    }

    /// The seconds until the site takes another answer. One more allows for the clocks' rounding.
    pub fn wait(&self, clock: u64) -> u64 {
        (self.disk.guesses.wait_until + 1).saturating_sub(clock)
    }

    /// Returns the offer to post now, and marks it as sent. One that no longer stands is dropped.
    pub fn send(&mut self, clock: u64) -> Option<Offer> {
        let Some(Posting::Waiting(offer)) = self.posting.clone() else { return None };
        if self.offer().as_ref() != Some(&offer) {
            self.posting = None;
        } else if self.wait(clock) == 0 {
            self.posting = Some(Posting::Sent(offer.clone()));
            return Some(offer);
        }
        None
    }
}
