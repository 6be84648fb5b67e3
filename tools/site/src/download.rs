//! Downloads the user's input, and saves it only if it is one.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use judge::Digests;
use output::note;
use store::calendar::Puzzle;
use store::workspace::{self, shown};
use store::{files, inputs, text};

use crate::client::{self, Client};
use crate::{account, wait};

/// Real inputs may start with `<`, as in `<x=1, y=2>` or `<v>^`, but not with one of these.
const TAGS: &str = "!doctype ?xml html head body title meta link script style main article header section center \
                    div span table form pre img br hr h1 h2 h3 h4 p a b";

pub fn input(puzzle: Puzzle, wait: bool) -> Result<()> {
    if let Some(path) = existing(puzzle)? {
        note(format_args!(
            "{puzzle}: {} is already there. To download it again, delete it first",
            shown(&path)
        ));
        return Ok(());
    }
    // A missing token should show before a countdown, not after it.
    if !wait {
        wait::for_unlock(puzzle, false)?;
    }
    let client = Client::logged_in()?;
    wait::for_unlock(puzzle, wait)?;

    let ((input, digests), path) = (fetch(&client, puzzle)?, workspace::file(puzzle, ".txt"));
    let _lock = files::lock_for(&path)?;
    if existing(puzzle)?.is_none() {
        // The digests go first, so that an input is never left without them.
        account::replace_digests(puzzle, &input, &digests).context("nothing was saved")?;
        files::replace(&path, input)?;
    }
    note(format_args!("{puzzle}: saved {}", shown(&path)));
    Ok(())
}

pub fn fetch(client: &Client, puzzle: Puzzle) -> Result<(String, Digests)> {
    let reply = client.get(&format!("{}/input", client::path(puzzle)))?;
    let input = reply.body.trim_start_matches('\u{feff}');
    ensure!(!input.trim().is_empty(), "the site's reply is empty, so nothing was saved");
    if looks_like_a_page(input) {
        let page = client.page(input)?;
        client.ensure_logged_in(&page)?;
        bail!(
            "the site sent a page in place of the input, so nothing was saved: {}",
            page.excerpt()
        );
    }
    ensure!(
        reply.is_surely_whole || input.ends_with('\n'),
        "the site's reply was cut short, so nothing was saved"
    );
    Ok((input.to_owned(), Digests::new(client.secret().unwrap_or_default(), input)))
}

/// The user's input, unless what stands in its place is empty or a message from the site.
pub fn existing(puzzle: Puzzle) -> Result<Option<PathBuf>> {
    let Some(path) = inputs::own(puzzle) else { return Ok(None) };
    let text = text::read_file(&path)?;
    Ok((!text.trim().is_empty() && inputs::stand_in(&text).is_none()).then_some(path))
}

/// This is stricter than the test in `existing`. Refusing a reply loses nothing, but replacing a
/// file of the user's would.
fn looks_like_a_page(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('<') else {
        return inputs::stand_in(text).is_some();
    };
    let name = rest.split(['>', '/', ' ', '\n']).next().unwrap_or_default();
    rest.starts_with("!--") || TAGS.split_whitespace().any(|tag| tag.eq_ignore_ascii_case(name))
}
