//! The loop of `cargo aoc submit`, which does what a user would do next on the board.

use anyhow::{Error, Result, bail};
use output::Stop;
use store::verdicts::Verdict;

use crate::{Choices, Driver, Ending, InputRuns, Offer, Posted, Stage};

/// All that the loop needs of processes, the user, the clock and the site.
pub trait World {
    fn driver(&mut self) -> &mut Driver;

    /// Takes turns until the driver is at rest, or has an offer to post.
    fn run_out(&mut self) -> Result<Option<Offer>>;

    /// Fails unless the user wants the offer sent in spite of its doubts.
    fn confirm(&mut self, offer: &Offer) -> Result<()>;

    /// Sits out the site's wait, or fails.
    fn wait(&mut self, offer: &Offer) -> Result<()>;

    /// Fails unless the answer is right, or the judge is to look again.
    fn post(&mut self, offer: Offer, posted: &mut Posted) -> Result<()>;
}

pub fn choices(part: u8, solver: Option<String>, typed: Option<String>) -> Choices {
    let input = InputRuns::Anyway;
    Choices { part: Some(part), solver, input, only: None, typed, has_no_keys: true }
}

/// Takes the first offer to its end. Unless it `may_wait`, a post that came too soon is the end.
pub fn submit(world: &mut impl World, may_wait: bool) -> Result<()> {
    loop {
        if let Some(offer) = world.run_out()? {
            let mut posted = Posted::NotSent;
            let outcome = world.post(offer, &mut posted);
            world.driver().hear(posted);
            if world.driver().post().is_none()
                || posted == Posted::Verdict(Verdict::TooSoon) && !may_wait
            {
                return outcome.and(Stop::unless(posted != Posted::InputFetched));
            }
            continue;
        }
        let driver = world.driver();
        match (driver.ending(), driver.post().cloned()) {
            (Some(Ending::Dropped(offer, why)), _) => {
                bail!("{} was not sent, because {why}. Submit again", offer.name())
            }
            (_, None) => driver.take(driver.desk().judge().offer.map_err(Error::msg)?),
            (_, Some(post)) if post.stage == Stage::Asking => {
                world.confirm(&post.offer)?;
                world.driver().overrule();
            }
            (_, Some(post)) => world.wait(&post.offer)?,
        }
    }
}
