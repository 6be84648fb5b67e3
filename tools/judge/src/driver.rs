//! The one road from an offer to the site. Every front end goes through a `Driver`.

use std::time::Instant;

use anyhow::Result;
use launcher::snapshot::Snapshot;
use serde::{Deserialize, Serialize};
use store::examples::Example;
use store::records::Run;
use store::verdicts::Verdict;

use crate::judgement::Checks;
use crate::{BuildState, Choices, Desk, Doubt, Facts, Offer, Running, Ticket, Trial};

/// How often an answer is tried again, when the site client has told us to look again.
const MOST_RETRIES: u32 = 3;

pub struct Driver {
    desk: Desk,
    post: Option<Post>,
    ending: Option<Ending>,
}

#[derive(Clone, Debug)]
pub struct Post {
    pub offer: Offer,
    pub stage: Stage,
    /// The doubts that the user has been asked about, and has overruled.
    overruled: Vec<Doubt>,
    retries: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// It goes as soon as the judge's checks and the site's wait are over.
    Waiting,
    Asking,
    /// It can no longer be called off.
    Sent,
}

/// The site client's record of one try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Posted {
    NotSent,
    /// Nothing was sent yet. The input had no digest, and now it has one for the judge to see.
    InputFetched,
    /// The site may have got the answer, but we do not know what it made of it.
    NoVerdict,
    Verdict(Verdict),
}

/// How the last post ended, unless the user called it off.
pub enum Ending {
    /// With the reason.
    Dropped(Offer, String),
    Tried(Offer, Posted),
}

/// What is to be started in one turn.
pub struct Work {
    pub build: Option<Ticket>,
    pub run: Option<Running>,
    /// Have the site client try this once, and pass its record to `hear`.
    pub post: Option<Offer>,
}

impl Driver {
    pub fn new(facts: Facts, choices: Choices) -> Self {
        Self { desk: Desk::new(facts, choices), post: None, ending: None }
    }

    pub fn desk(&self) -> &Desk {
        &self.desk
    }

    pub fn post(&self) -> Option<&Post> {
        self.post.as_ref()
    }

    pub fn stage(&self) -> Option<Stage> {
        self.post().map(|post| post.stage)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Whether nothing more will happen unless the user acts or time passes.
    pub fn is_at_rest(&self) -> bool {
        !self.desk.is_busy() || matches!(self.ending, Some(Ending::Dropped(..)))
    }

    /// `clock` is in seconds since 1970, and `can_post` says whether the site client is free. A file
    /// may have been saved without our hearing of it, so just before a post, `read` reads them all.
    pub fn turn(
        &mut self,
        (now, clock): (Instant, u64),
        can_post: bool,
        read: impl FnOnce(&Snapshot) -> Facts,
    ) -> Work {
        self.desk.notice_slow_runs(now);
        let may_go = self.may_go(clock, can_post) && {
            self.see(read(&self.desk.facts.source), false);
            self.may_go(clock, can_post)
        };
        let post = self.post.as_mut().filter(|_| may_go).map(|post| {
            post.stage = Stage::Sent;
            post.offer.clone()
        });
        Work { build: self.desk.start_build(now), run: self.desk.start_run(now), post }
    }

    /// Whether a post that is waiting may go now. If it has a new doubt, it asks instead.
    fn may_go(&mut self, clock: u64, can_post: bool) -> bool {
        let Some(post) = self.post.as_mut().filter(|post| post.stage == Stage::Waiting) else {
            self.desk.check(Checks::None);
            return false;
        };
        let is_due = can_post && (post.offer.is_won || self.desk.facts.wait(clock) == 0);
        self.desk.check(if is_due { Checks::Last } else { Checks::Early });
        let judgement = self.desk.judge();
        match judgement.offer {
            Ok(now) if (now.part, &now.answer) == (post.offer.part, &post.offer.answer) => {
                post.offer = now
            }
            _ => {
                let (facts, Offer { part, answer, .. }) = (&self.desk.facts, &post.offer);
                let objection =
                    answer.as_ref().and_then(|own| facts.verdicts().objection(*part, own));
                let why = facts.faults.first().cloned().or(objection);
                self.drop_post(why.unwrap_or("it is no longer on offer".to_owned()));
                return false;
            }
        }
        if !judgement.checks.is_empty() {
            return false;
        } else if post.offer.doubts.iter().any(|doubt| !post.overruled.contains(doubt)) {
            post.stage = Stage::Asking;
        }
        is_due && post.stage == Stage::Waiting
    }

    /// Takes the files as they are now. The site client writes answers and examples too, so while it
    /// runs, only a change of the source is the user's save. Returns whether there was one.
    pub fn see(&mut self, facts: Facts, is_site_running: bool) -> bool {
        let is_ours =
            is_site_running && facts.source.changed_since(&self.desk.facts.source).is_none();
        let saved = facts.saved_since(&self.desk.facts).filter(|_| !is_ours);
        self.desk.see(facts);
        let Some(file) = saved else { return false };
        self.ending = None;
        self.desk.resume();
        self.drop_post(format!("{file} has changed"));
        true
    }

    /// Sets an offer on its way, unless another is. It goes only if the judge still makes it then.
    pub fn take(&mut self, offer: Offer) {
        if self.post.is_some() {
            return;
        }
        self.post = Some(Post { offer, stage: Stage::Waiting, overruled: Vec::new(), retries: 0 });
        self.desk.results.reset_repeats();
        self.ending = None;
    }

    /// The user wants the answer sent, in spite of the doubts that are being asked about.
    pub fn overrule(&mut self) {
        if let Some(post) = self.post.as_mut().filter(|post| post.stage == Stage::Asking) {
            (post.stage, post.overruled) = (Stage::Waiting, post.offer.doubts.clone());
        }
    }

    pub fn call_off(&mut self) -> Option<Post> {
        self.post.take_if(|post| post.stage != Stage::Sent)
    }

    fn drop_post(&mut self, why: String) {
        if let Some(post) = self.call_off() {
            self.ending = Some(Ending::Dropped(post.offer, why));
        }
    }

    /// Takes the site client's record of the post that was sent.
    pub fn hear(&mut self, posted: Posted) {
        let Some(post) = self.post.take_if(|post| post.stage == Stage::Sent) else { return };
        if posted == Posted::Verdict(Verdict::TooSoon) {
            self.desk.results.repeat_afresh();
        }
        let goes_on = matches!(posted, Posted::InputFetched | Posted::Verdict(Verdict::TooSoon));
        if goes_on && post.retries < MOST_RETRIES {
            self.post = Some(Post { stage: Stage::Waiting, retries: post.retries + 1, ..post });
        } else {
            self.ending = Some(Ending::Tried(post.offer, posted));
        }
    }

    /// Like a save, a new choice ends a stop and calls off a post.
    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.desk.choices);
        self.desk.resume();
        self.call_off();
    }

    /// With the example that runs alone already, or with none, everything runs again.
    pub fn run_only(&mut self, example: Option<Example>) {
        self.choose(|choices| {
            let old = choices.only.take();
            choices.only = example.filter(|new| old.is_none_or(|old| !old.is_like(new)));
        });
        self.desk.forget_the_only_run();
    }

    /// Forgets every result. If `builds`, the day is built again too.
    pub fn start_over(&mut self, builds: bool) {
        self.desk.start_over(builds);
        self.call_off();
        self.ending = None;
    }

    pub fn stop(&mut self) {
        self.desk.stop();
        self.call_off();
    }

    /// Takes the end of the build that the desk awaits. `source` is what that build is of.
    pub fn built(&mut self, state: BuildState, source: Snapshot) {
        if source.changed_since(&self.desk.facts.source).is_some() {
            self.desk.results.given.clear();
        }
        (self.desk.build, self.desk.facts.source) = (state, source);
    }

    /// Takes a result, and returns the trials to show for it.
    pub fn ran(&mut self, ticket: Ticket, runs: Result<Vec<Run>>) -> Vec<Trial<'_>> {
        self.desk.finish(ticket, runs)
    }
}
