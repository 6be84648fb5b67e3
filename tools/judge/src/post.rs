//! The way from an offer that the user has taken to the site's verdict.

use serde::{Deserialize, Serialize};
use store::verdicts::Verdict;

use crate::Offer;

/// How often an answer is sent again when the site says that it came too soon.
const MOST_RETRIES: u32 = 2;

#[derive(Clone, Debug)]
pub struct Post {
    pub offer: Offer,
    pub stage: Stage,
    retries: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Asking,
    /// It goes as soon as the site's wait is over.
    Waiting,
    /// It can no longer be called off.
    Sent,
}

/// The site client's record of one try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Posted {
    NotSent,
    /// The site may have got the answer, but we do not know what it made of it.
    NoVerdict,
    Verdict(Verdict),
}

impl Post {
    pub fn new(offer: Offer) -> Self {
        let stage = if offer.doubts.is_empty() { Stage::Waiting } else { Stage::Asking };
        Self { offer, stage, retries: 0 }
    }

    /// Whether the judge still makes this offer, with no doubt that the user has not seen.
    pub fn stands(&self, now: &Offer) -> bool {
        (now.part, &now.answer) == (self.offer.part, &self.offer.answer)
            && now.doubts.iter().all(|doubt| self.offer.doubts.contains(doubt))
    }

    /// The post as it goes on after this try, if it does.
    pub fn after(self, posted: Posted) -> Option<Self> {
        (posted == Posted::Verdict(Verdict::TooSoon) && self.retries < MOST_RETRIES).then(|| Self {
            stage: Stage::Waiting,
            retries: self.retries + 1,
            ..self
        })
    }
}
