//! Posts an answer, unless the site has already said what it would say.

use anyhow::{Context, Result, bail, ensure};
use launcher::sources::Snapshot;
use output::{note, span, warn};
use store::calendar::{Puzzle, now};
use store::files;
use store::guesses::{Guesses, Verdict};
use store::workspace::{self, shown};

use crate::client::Client;
use crate::{kept, verdict, wait};

/// How often `--wait` posts again when the site itself says that it is too soon.
const MOST_RETRIES: u32 = 2;

pub struct Attempt<'a> {
    pub puzzle: Puzzle,
    pub part: u8,
    pub answer: &'a str,
    pub wait: bool,
    /// The files that the answer was computed from. It is not sent if any of them has changed.
    pub sources: &'a Snapshot,
}

/// How an answer turned out to be right.
#[derive(Clone, Copy, PartialEq)]
pub enum Star {
    Won,
    /// The user won it in the browser, as the page that has just been fetched shows.
    WonElsewhere,
    Known,
}

impl Attempt<'_> {
    /// Succeeds only if the answer is right.
    pub fn send(&self) -> Result<Star> {
        let mut retries = if self.wait { MOST_RETRIES } else { 0 };
        loop {
            // No one else may post between our reading the guesses and our adding the verdict.
            let turn = files::lock(&workspace::file(self.puzzle, ".submit.lock"))?;
            let guesses = Guesses::load(self.puzzle)?;
            if guesses.accepted(self.part) == Some(self.answer) {
                return Ok(Star::Known);
            }
            self.refuse_if_known_to_fail(&guesses)?;
            let client = Client::logged_in()?;
            if let left @ 1.. = guesses.wait_until.saturating_sub(now()) {
                drop(turn);
                note(format_args!(
                    "{}: {} goes in {}, when the site's wait is over",
                    self.puzzle,
                    self.answer,
                    span(left)
                ));
                wait::until(self.puzzle, guesses.wait_until + 1);
            } else if let Some(star) = self.post(&client, retries > 0)? {
                return Ok(star);
            } else {
                retries -= 1;
            }
        }
    }

    pub fn refuse_if_known_to_fail(&self, guesses: &Guesses) -> Result<()> {
        let Self { puzzle, part, answer, wait, .. } = *self;
        // The last star takes any answer, so no earlier refusal speaks against one.
        if let Some(objection) =
            guesses.objection(part, answer).filter(|_| part == 1 || puzzle.has_part2())
        {
            bail!(
                "{answer} was not sent: {objection}, as {} records",
                shown(&Guesses::path(puzzle))
            );
        }
        let left = guesses.wait_until.saturating_sub(now());
        ensure!(
            wait || left == 0,
            "{answer} was not sent: the site asked you to wait, and {} is left. --wait sits that out",
            span(left)
        );
        Ok(())
    }

    /// Returns `None` if the site says that it is too soon and `may_retry` allows another try.
    fn post(&self, client: &Client, may_retry: bool) -> Result<Option<Star>> {
        let Self { puzzle, part, answer, .. } = *self;
        if let Some(file) = self.sources.first_change() {
            bail!(
                "{answer} was not sent, because {} has changed since it was read. Submit again",
                shown(file)
            );
        }
        Guesses::rehearse(puzzle, part, answer).with_context(|| {
            format!("{answer} was not sent, as its verdict could not be stored")
        })?;
        let page = client
            .post_answer(puzzle, part, answer)
            .with_context(|| format!("{answer} got no verdict"))?;
        let unknown = || {
            format!("the site's reply is not recognised, so it is no verdict: {}", page.excerpt())
        };
        let (verdict, wait) = verdict::read(&page.message()).with_context(unknown)?;
        let wait_until = if wait > 0 { now() + wait } else { 0 };
        // The exit status tells the verdict, even if that cannot be saved.
        let is_saved = Guesses::add(puzzle, part, answer, verdict, wait_until)
            .context(puzzle)
            .map_err(warn)
            .is_ok();

        let what = match verdict {
            Verdict::Right => return Ok(Some(Star::Won)),
            Verdict::WrongLevel => return self.compare_with_page(client).map(Some),
            Verdict::TooSoon if may_retry && is_saved => return Ok(None),
            Verdict::TooSoon => "was not judged: you answered too recently",
            Verdict::Wrong => "is not the right answer",
            Verdict::TooHigh => "is not the right answer: it is too high",
            Verdict::TooLow => "is not the right answer: it is too low",
        };
        let wait = if wait > 0 {
            format!(". Wait {} before the next try", span(wait))
        } else {
            String::new()
        };
        let whose = if page.message().contains("someone else") {
            ". It is someone else's answer, so check that the input is your own"
        } else {
            ""
        };
        bail!("{answer} {what}{whose}{wait}")
    }

    /// The part may have been solved in the browser, and then the page has its answer.
    fn compare_with_page(&self, client: &Client) -> Result<Star> {
        let Self { puzzle, part, answer, .. } = *self;
        let unjudged =
            || format!("{answer} was not judged: part {part} is already solved, or not open yet");
        let page = kept::fetch_logged_in(client, puzzle).with_context(unjudged)?;
        let (_, accepted) =
            page.accepted().into_iter().find(|&(own, _)| own == part).with_context(unjudged)?;
        ensure!(
            accepted == answer,
            "{answer} is not the right answer: part {part} was solved with {accepted}"
        );
        Ok(Star::WonElsewhere)
    }
}
