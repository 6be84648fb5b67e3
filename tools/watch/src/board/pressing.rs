//! What each key does.

use std::time::{Duration, Instant};

use judge::rows::Change;
use judge::{InputRuns, Offer, Post, Stage};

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
        let choices = &mut self.desk.choices;
        match (key.clone(), &mut self.post) {
            (Key::Char('q'), _) => return Some(Request::Quit),
            (Key::Char('s'), _) => self.take_offer(at),
            (_, Some(post)) if post.stage == Stage::Asking => {
                self.seen.question.filter(|&shown| shown <= at)?;
                post.stage = Stage::Waiting;
                self.post.take_if(|_| !matches!(key, Key::Char('y' | 'Y')));
            }
            (Key::Char('x'), _) => {
                self.call_off();
                self.desk.stop();
                return Some(Request::Stop);
            }
            (Key::Char('a'), _) => self.list = Some(List::default()),
            (Key::Char('o'), _) if choices.only.is_some() => self.run_only(None),
            (Key::Char('r'), _) => return Some(Request::ReadPuzzle),
            // People follow a `y` with Enter, which must not call their post off.
            (Key::Enter, None) => {
                self.desk.start_over();
                (self.wants_clear, self.verdict) = (true, None);
                self.resume();
                return Some(Request::ReadFiles);
            }
            (Key::Char(letter @ ('e' | 'i')), _) => {
                let runs = if letter == 'e' { InputRuns::Never } else { InputRuns::Anyway };
                choices.input = if choices.input == runs { InputRuns::AfterExamples } else { runs };
                self.resume();
            }
            (Key::Char(digit @ ('1' | '2')), _) => {
                let part = Some(if digit == '1' { 1 } else { 2 });
                choices.part = part.filter(|_| choices.part != part);
                self.resume();
            }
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
            && self.post.is_none()
        {
            self.post = Some(Post::new(offer.clone()));
            self.seen.drummed = (self.stage() == Some(Stage::Waiting)).then_some(at);
        }
    }
}
