//! The board: the judge's driver, and what the user is doing with it. Nothing here touches a file, a
//! process or the terminal.

mod cells;
mod draw;
mod list;
mod pressing;
#[cfg(test)]
mod promise;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use judge::{BuildState, Desk, Driver, Facts, Judgement, Offer, RunKey, Ticket, Trial};

pub use cells::messages;
pub use draw::{Line, Tone};
use list::List;
pub use pressing::Request;
use pressing::Seen;

pub struct Board {
    pub driver: Driver,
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
    /// What to say if the day came with Yule.
    pub shipped: Option<String>,
    pub waits_for_lock: bool,
    pub builds_site: bool,
    /// Whether the solver has printed something that was not shown, to keep the puzzle in view.
    pub hides_prints: bool,
    /// The bytes that each run holds.
    pub memory: BTreeMap<Ticket, u64>,
    /// Why the last key in the list changed nothing.
    pub edit_problem: Option<String>,
}

/// What `s` would post.
fn offer<'a>(judgement: &'a Judgement<'_>) -> Option<&'a Offer> {
    judgement.offer.as_ref().ok().filter(|offer| !offer.is_won)
}

impl Board {
    pub fn new(driver: Driver) -> Self {
        let (seen, status) = (Seen::default(), Status::default());
        Self { driver, list: None, seen, wants_clear: false, status }
    }

    pub fn desk(&self) -> &Desk {
        self.driver.desk()
    }

    /// Takes the files as they are now. A save that leads to new prints gets a clear screen.
    pub fn see(&mut self, facts: Facts, is_site_running: bool) {
        let work = |desk: &Desk| -> BTreeSet<RunKey> {
            desk.judge().wanted.iter().map(Trial::key).collect()
        };
        let old_faults = &self.desk().facts.faults;
        let has_new_fault = facts.faults.iter().any(|fault| !old_faults.contains(fault));
        let old_work = work(self.desk());
        if self.driver.see(facts, is_site_running) {
            let has_new_work = !work(self.desk()).is_subset(&old_work);
            self.wants_clear |=
                self.desk().build == BuildState::Wanted || has_new_work || has_new_fault;
        }
    }
}
