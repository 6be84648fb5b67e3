//! What each key does.

use std::time::{Duration, Instant};

use judge::rows::Change;
use judge::{InputRuns, Offer, Stage};

use super::{Board, List};
use crate::keys::{Key, typed};

/// An `s` this soon after the one that posted, or after another such `s`, is a key that is held
/// down or drummed. It must not post the next part.
const DRUMMING: Duration = Duration::from_millis(700);

/// What a key asks for that the board cannot do by itself.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    Stop,
    ReadPuzzle,
    ReadFiles,
    /// For this part.
    Edit(Box<Change>, u8),
}

/// What the user has had the chance to see. A key that was typed before then cannot be meant for it.
#[derive(Default)]
pub struct Seen {
    offer: Option<(Offer, Instant)>,
    question: Option<Instant>,
    drummed: Option<Instant>,
}

impl Seen {
    /// Call this with each drawing of the board, and the offer that can be read on it.
    pub fn update(&mut self, offer: Option<&Offer>, stage: Option<Stage>, now: Instant) {
        if offer != self.offer.as_ref().map(|(seen, _)| seen) {
            self.offer = offer.map(|offer| (offer.clone(), now));
        }
        self.question = (stage == Some(Stage::Asking)).then(|| self.question.unwrap_or(now));
    }
}

impl Board {
    /// The keys that count, out of some that came all at once.
    pub fn sift(&self, mut burst: Vec<Key>) -> Vec<Key> {
        if !self.is_typing() {
            return typed(burst, if self.list.is_some() { " jko" } else { "rei12xq" });
        }
        // What follows a line end in a paste is not meant for the list.
        burst.truncate(
            burst.iter().position(|key| *key == Key::Enter).map_or(burst.len(), |at| at + 1),
        );
        burst
    }

    /// `at` is when the key was typed.
    pub fn press(&mut self, key: Key, at: Instant) -> Option<Request> {
        self.press_in_list(key).unwrap_or_else(|key| self.press_on_board(key, at))
    }

    fn press_on_board(&mut self, key: Key, at: Instant) -> Option<Request> {
        let stage = self.driver.stage();
        match key {
            Key::Char('q') => return Some(Request::Quit),
            Key::Char('s') => self.take_offer(at),
            _ if stage == Some(Stage::Asking) => {
                self.seen.question.take_if(|shown| *shown <= at)?;
                match key {
                    Key::Char('y' | 'Y') => self.driver.overrule(),
                    _ => drop(self.driver.call_off()),
                }
            }
            Key::Char('x') => {
                self.driver.stop();
                return Some(Request::Stop);
            }
            Key::Char('a') => self.list = Some(List::default()),
            Key::Char('o') if self.desk().choices.only.is_some() => self.driver.run_only(None),
            Key::Char('r') => return Some(Request::ReadPuzzle),
            // People follow a `y` with Enter, which must not call their post off.
            Key::Enter if stage.is_none() => {
                self.driver.start_over(true);
                self.wants_clear = true;
                return Some(Request::ReadFiles);
            }
            Key::Char(letter @ ('e' | 'i')) => self.driver.choose(|choices| {
                let runs = if letter == 'e' { InputRuns::Never } else { InputRuns::Anyway };
                choices.input = if choices.input == runs { InputRuns::AfterExamples } else { runs };
            }),
            Key::Char(digit @ ('1' | '2')) => self.driver.choose(|choices| {
                let part = Some(if digit == '1' { 1 } else { 2 });
                choices.part = part.filter(|_| choices.part != part);
            }),
            _ => {}
        }
        None
    }

    /// Whether the offer still stands is checked when it is sent.
    fn take_offer(&mut self, at: Instant) {
        self.seen.drummed = self.seen.drummed.filter(|&last| at < last + DRUMMING).map(|_| at);
        if let Some((offer, shown)) = &self.seen.offer
            && *shown <= at
            && self.seen.drummed.is_none()
            && self.driver.post().is_none()
        {
            self.seen.drummed = offer.doubts.is_empty().then_some(at);
            self.driver.take(offer.clone());
        }
    }
}
