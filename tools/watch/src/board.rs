//! The board: the judge's desk, and what the user is doing with it. Nothing here touches a file, a
//! process or the terminal.

mod cells;
mod draw;
mod list;
mod pressing;
#[cfg(test)]
mod promise;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use judge::{BuildState, Desk, Facts, Judgement, Offer, Post, Posted, RunKey, Stage, Trial};
use store::verdicts::Verdict;

pub use cells::messages;
pub use draw::{Line, Tone};
use list::List;
pub use pressing::Request;
use pressing::Seen;

pub struct Board {
    pub desk: Desk,
    pub post: Option<Post>,
    /// The site's last verdict, which is shown until the next save.
    verdict: Option<(Tone, String)>,
    list: Option<List>,
    seen: Seen,
    /// Whether something new is about to be printed, which should get a clear screen.
    pub wants_clear: bool,
    pub status: Status,
}

/// What the board shows, but plays no part in.
#[derive(Default)]
pub struct Status {
    pub title: String,
    pub waits_for_lock: bool,
    pub builds_site: bool,
    /// Whether the solver has printed something that was not shown, to keep the puzzle in view.
    pub hides_prints: bool,
    /// Why saves may be missed.
    pub watch_problem: Option<String>,
    /// Why the last key in the list changed nothing.
    pub edit_problem: Option<String>,
}

/// What `s` would post.
fn offer<'a>(judgement: &'a Judgement<'_>) -> Option<&'a Offer> {
    judgement.offer.as_ref().ok().filter(|offer| !offer.is_won)
}

impl Board {
    pub fn new(desk: Desk) -> Self {
        let (seen, status) = (Seen::default(), Status::default());
        Self { desk, post: None, verdict: None, list: None, seen, wants_clear: false, status }
    }

    /// Takes the files as they are now. The site client writes answers and examples too, and while it
    /// runs, only a change of the source counts as the user's save.
    pub fn see(&mut self, facts: Facts, is_site_running: bool) {
        let old = &self.desk.facts;
        if !facts.was_saved_since(old) || is_site_running && facts.source == old.source {
            return self.desk.see(facts);
        }
        let has_new_fault = facts.faults.iter().any(|fault| !old.faults.contains(fault));
        let old_work: BTreeSet<RunKey> = self.desk.judge().wanted.iter().map(Trial::key).collect();
        self.desk.see(facts);
        let has_new_work =
            self.desk.judge().wanted.iter().any(|new| !old_work.contains(&new.key()));
        self.wants_clear |= self.desk.build == BuildState::Wanted || has_new_work || has_new_fault;
        self.verdict = None;
        self.resume();
    }

    /// The user has changed something, which ends a stop and calls off a post.
    fn resume(&mut self) {
        self.desk.is_stopped = false;
        self.call_off();
    }

    pub fn call_off(&mut self) {
        self.post.take_if(|post| post.stage != Stage::Sent);
    }

    pub fn stage(&self) -> Option<Stage> {
        self.post.as_ref().map(|post| post.stage)
    }

    /// Returns the offer to post now, and marks it as sent. A file may have been saved without our
    /// hearing of it, so at the last moment `read` reads them all again.
    pub fn send(&mut self, clock: u64, read: impl FnOnce(&Desk) -> Facts) -> Option<Offer> {
        let is_due = |board: &Self| {
            board.stage() == Some(Stage::Waiting) && board.desk.facts.wait(clock) == 0
        };
        if is_due(self) {
            self.see(read(&self.desk), false);
        }
        let stands = |post: &Post| offer(&self.desk.judge()).is_some_and(|now| post.stands(now));
        self.post.take_if(|post| post.stage == Stage::Waiting && !stands(post));
        let is_due = is_due(self);
        let post = self.post.as_mut().filter(|_| is_due)?;
        post.stage = Stage::Sent;
        Some(post.offer.clone())
    }

    /// Takes the site client's record of the post that was sent.
    pub fn hear(&mut self, posted: Posted) {
        let Some(post) = self.post.take_if(|post| post.stage == Stage::Sent) else { return };
        let offer = post.offer.to_string();
        self.post = post.after(posted);
        self.verdict = self.post.is_none().then(|| match posted {
            Posted::Verdict(Verdict::Right) => {
                (Tone::Star, format!("★ The site has accepted {offer}"))
            }
            Posted::Verdict(Verdict::Wrong | Verdict::TooHigh | Verdict::TooLow) => {
                (Tone::Bad, format!("The site did not accept {offer}: see above"))
            }
            Posted::NotSent => (
                Tone::Bad,
                format!("Nothing was sent, so there is no verdict on {offer}: see above"),
            ),
            Posted::NoVerdict | Posted::Verdict(Verdict::TooSoon | Verdict::WrongLevel) => {
                (Tone::Bad, format!("There is no verdict on {offer}: see above"))
            }
        });
    }
}
