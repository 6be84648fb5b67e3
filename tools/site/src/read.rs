//! `cargo aoc read`.

use std::io::{self, IsTerminal};

use base::answers::Answers;
use base::files::{self, Readers};
use base::options::Options;
use base::output::{allows_colour, note, say};
use base::puzzle::Puzzle;
use base::{Failure, text, workspace};
use terminal_size::{Width, terminal_size};

use crate::client::Client;
use crate::guesses::Guesses;
use crate::{page, token, unlock};

pub fn read(puzzle: Puzzle, options: &Options) -> Result<(), Failure> {
    let path = workspace::file(puzzle, ".html");
    let kept = text::read_file(&path).unwrap_or_default();
    let parts = page::articles(&kept).len();
    let lacks_part2 = parts == 1 && part1_is_solved(puzzle);
    if parts > 0 && !lacks_part2 && !options.refresh {
        return print(&kept);
    }
    match download(puzzle, options.wait) {
        // Logged out, the page has no part 2, and must not replace a copy that has.
        Ok(fresh) if page::articles(&fresh).len() < parts => {
            note("note: the site sent less than the saved copy, so your token may have expired");
            print(&kept)
        }
        Ok(fresh) => {
            files::replace(&path, fresh.as_bytes(), Readers::Usual)?;
            print(&fresh)?;
            if page::articles(&fresh).len() == 1 && part1_is_solved(puzzle) {
                note(
                    "note: part 2 shows once the site has your part 1, and needs a live token: see `cargo aoc credentials --help`",
                );
            }
            Ok(())
        }
        Err(failure) if parts > 0 => {
            print(&kept)?;
            note("note: that was the saved copy, which could not be refreshed");
            Err(failure)
        }
        Err(failure) => Err(failure),
    }
}

/// The puzzle's articles, without the rest of the page, which names the user.
fn download(puzzle: Puzzle, wait: bool) -> Result<String, Failure> {
    let client = Client::new(token::find()?)?;
    unlock::ensure(puzzle, wait)?;
    let html = client.redact(&client.get(puzzle, "")?);
    match &page::articles(&html)[..] {
        [] => Err(Failure::error(format_args!(
            "the site's page holds no puzzle: {}",
            page::excerpt(&html)
        ))),
        articles => Ok(articles.join("\n")),
    }
}

fn part1_is_solved(puzzle: Puzzle) -> bool {
    let recorded = workspace::own_input(puzzle).and_then(|input| Answers::load(&input).ok());
    recorded.is_some_and(|answers| answers.get(1).is_some())
        || Guesses::load(puzzle).is_ok_and(|guesses| guesses.may_be_solved(1))
}

fn print(html: &str) -> Result<(), Failure> {
    let width = terminal_size().map_or(80, |(Width(width), _)| usize::from(width).clamp(20, 100));
    let bold = io::stdout().is_terminal() && allows_colour();
    say(page::text(html, width, bold)?.trim_end());
    Ok(())
}
