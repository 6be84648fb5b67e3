//! What each key does.

use std::time::{Duration, Instant};

use super::Session;
use crate::board::{Board, Build, Offer, Posting};
use crate::keys::Key;
use crate::signals;

/// An `s` this soon after the one that posted, or after another such `s`, is a key that is held
/// down or drummed. It must not post the next part.
const DRUMMING: Duration = Duration::from_millis(700);

/// What the user has had the chance to see. A key that was typed before then cannot be meant for it.
#[derive(Default)]
pub struct Seen {
    offer: Option<(Offer, Instant)>,
    question: Option<Instant>,
    drummed: Option<Instant>,
}

impl Seen {
    /// Call this after each draw. A window may be too small to show the answer on its last line.
    pub fn update(&mut self, board: &Board, last_line: &str) {
        let is_legible =
            |offer: &Offer| last_line.contains(offer.answer.as_deref().unwrap_or("claim"));
        let offer = board.offer().filter(|offer| board.posting.is_none() && is_legible(offer));
        if offer.as_ref() != self.offer.as_ref().map(|(seen, _)| seen) {
            self.offer = offer.map(|offer| (offer, Instant::now()));
        }
        let is_asking = matches!(board.posting, Some(Posting::Asking(_)));
        self.question = is_asking.then(|| self.question.unwrap_or_else(Instant::now));
    }
}

impl Session<'_> {
    pub(super) fn press(&mut self, key: Key, at: Instant) {
        match key {
            Key::Quit => self.leave(None),
            Key::Interrupt => self.leave(Some(signals::INTERRUPT)),
            Key::Suspend => signals::ask_to_suspend(),
            _ if self.leaving.is_some() => {}
            Key::Submit => self.submit(at),
            _ if matches!(self.board.posting, Some(Posting::Asking(_))) => {
                if self.seen.question.is_some_and(|shown| shown <= at) {
                    self.board.reply(key == Key::Yes);
                }
            }
            Key::Stop => self.board.stop(),
            Key::Read => self.site.wants_puzzle = true,
            // People follow a `y` with Enter, which must not call their post off.
            Key::Enter if self.board.posting.is_none() => {
                self.look();
                self.restart();
            }
            Key::ExamplesOnly => {
                self.board.is_examples_only ^= true;
                self.resume();
            }
            Key::Part(part) => {
                self.board.only_part =
                    Some(part).filter(|&part| self.board.only_part != Some(part));
                self.resume();
            }
            Key::Enter | Key::Yes | Key::Other => {}
        }
    }

    fn submit(&mut self, at: Instant) {
        self.seen.drummed = self.seen.drummed.filter(|&last| at < last + DRUMMING).map(|_| at);
        let Some((offer, shown)) = self.seen.offer.clone() else { return };
        if shown <= at && self.seen.drummed.is_none() {
            // A file may have been saved so recently that we have not heard of it yet.
            self.look();
            self.board.accept(offer);
            self.site.retries = 0;
            self.seen.drummed =
                matches!(self.board.posting, Some(Posting::Waiting(_))).then_some(at);
        }
    }

    fn resume(&mut self) {
        self.board.is_stopped = false;
        self.board.call_off();
        if self.board.build == Build::Stopped {
            self.restart();
        }
    }

    pub(super) fn leave(&mut self, signal: Option<i32>) {
        if self.leaving.replace(signal).is_some() {
            // Asked twice, we do not wait for the site's verdict.
            self.board.posting = None;
        }
        self.board.stop();
    }
}
