//! Fetches a puzzle's page, keeps it as `dayNN.html`, and records the answers on it.

use anyhow::{Context, Result, ensure};
use output::{note, warn};
use store::calendar::Puzzle;
use store::verdicts::{Verdict, Verdicts};
use store::{answers, files, inputs, text, workspace};

use crate::client::{self, Client};
use crate::page::Page;
use crate::settle::settle;
use crate::{account, token, wait};

/// The kept page. It has at least one article.
pub fn load(puzzle: Puzzle) -> Option<Page> {
    let html = text::read_file(&workspace::file(puzzle, ".html")).ok()?;
    Page::parse(&html).ok().filter(|page| !page.articles().is_empty())
}

/// The site's page. It has at least one article, and is returned even if it cannot be saved.
pub fn fetch(client: &Client, puzzle: Puzzle) -> Result<Page> {
    let page = get(client, puzzle)?;
    let on_new_star = |part: u8, answer: &str| {
        note(format_args!("{puzzle}: the site has accepted {answer} for part {part}"));
        settle(puzzle, part, Some(&page), None).context(puzzle).unwrap_or_else(warn);
    };
    record(client, puzzle, &page, on_new_star).context(puzzle).unwrap_or_else(warn);
    save(puzzle, &page).context(puzzle).unwrap_or_else(warn);
    Ok(page)
}

/// Fetches the page for its answers alone. It settles no guess, since that would build the day and
/// change files that another machine has committed.
pub fn fetch_answers(client: &Client, puzzle: Puzzle) -> Result<()> {
    let page = get(client, puzzle)?;
    client.ensure_logged_in(&page)?;
    record(client, puzzle, &page, |_, _| ())?;
    save(puzzle, &page)
}

fn get(client: &Client, puzzle: Puzzle) -> Result<Page> {
    let page = client.get_page(&client::path(puzzle))?;
    if page.articles().is_empty() {
        client.ensure_logged_in(&page)?;
    }
    ensure!(!page.articles().is_empty(), "the site's page holds no puzzle: {}", page.excerpt());
    Ok(page)
}

/// Fetches the page, and fails if it shows that the token has expired.
pub fn fetch_logged_in(client: &Client, puzzle: Puzzle) -> Result<Page> {
    let page = fetch(client, puzzle)?;
    client.ensure_logged_in(&page).map(|()| page)
}

/// Fetches the page even without a live token, since part 1 is open to everyone.
pub fn download(puzzle: Puzzle, wait: bool) -> Result<Page> {
    let client = Client::new(token::find()?)?;
    wait::for_unlock(puzzle, wait)?;
    let page = fetch(&client, puzzle)?;
    client.ensure_logged_in(&page).context(puzzle).unwrap_or_else(warn);
    Ok(page)
}

/// Only the articles are kept, as the rest of the page names the user.
fn save(puzzle: Puzzle, page: &Page) -> Result<()> {
    let path = workspace::file(puzzle, ".html");
    let articles: Vec<String> = page.articles().iter().map(|article| article.html()).collect();
    let _lock = files::lock_for(&path)?;
    // Logged out, the page has no part 2, and must not replace a copy that has.
    let kept_parts = load(puzzle).map_or(0, |kept| kept.articles().len());
    if articles.len() < kept_parts { Ok(()) } else { files::replace(&path, articles.join("\n")) }
}

fn record(
    client: &Client,
    puzzle: Puzzle,
    page: &Page,
    on_new_star: impl Fn(u8, &str),
) -> Result<()> {
    for (part, answer) in page.accepted() {
        if Verdicts::load(puzzle)?.accepted(part) != Some(&answer) {
            // Another account's answer must not replace the one that belongs to our input.
            account::ensure_same(client, puzzle).context("the page's answers were not recorded")?;
            Verdicts::add(puzzle, part, &answer, Verdict::Right, 0)?;
            on_new_star(part, &answer);
        }
        answers::record_accepted(&inputs::own_place(puzzle), part, &answer, true)?;
    }
    Ok(())
}
