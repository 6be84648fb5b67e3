//! Downloads the user's input, and tells an input from what the site sends in its place.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use judge::Digests;
use store::calendar::Puzzle;
use store::{inputs, text};

use crate::client::{self, Client};

/// Real inputs may start with `<`, as in `<x=1, y=2>` or `<v>^`, but not with one of these.
const TAGS: &str = "!doctype ?xml html head body title meta link script style main article header section center \
                    div span table form pre img br hr h1 h2 h3 h4 p a b";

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
