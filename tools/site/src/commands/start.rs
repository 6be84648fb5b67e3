//! `cargo aoc start`. Each step looks for its own result first, so a second run resumes the first.

use std::io::{self, IsTerminal};
use std::thread;

use anyhow::{Context, Result};
use launcher::build::{self, Purpose};
use launcher::cargo::Plain;
use launcher::days::{self, Day};
use launcher::scaffold;
use output::{note, warn};
use store::calendar::{Puzzle, now};
use store::text;
use store::verdicts::Verdicts;
use store::workspace::shown;

use super::input;
use crate::client::{Client, Refused};
use crate::page::Page;
use crate::{choose, download, guessing, kept, new_day, render, token, wait};

/// A 404 this soon after the unlock means that our clock is fast. So we pause, and try once more.
const FRESH_SECONDS: u64 = 30;
const PAUSE_SECONDS: u64 = 5;

pub fn start(flags: &cli::Start) -> Result<()> {
    let puzzle = choose::to_start(flags.which, now())?;
    let day = thread::scope(|scope| {
        if puzzle.unlocks_at() > now() {
            token::require()?;
            scope.spawn(|| build_ahead().context(puzzle).unwrap_or_else(warn));
            wait::for_unlock(puzzle, true)?;
        }
        set_up(puzzle)
    });
    let day = day.context(puzzle)?;
    let solve_it = || format!("solve it in {}", shown(&day.folder().join("src/lib.rs")));
    note(format_args!("{puzzle}: {}", day.word_if_shipped().unwrap_or_else(solve_it)));
    if crate::has_terminal() && io::stdout().is_terminal() {
        let watch = cli::Watch { which: days::naming(puzzle), ..Default::default() };
        build::watch()?.hand_over(Some(cli::Command::Watch(watch)))?;
    }
    Ok(())
}

/// The template is a day. Once it is built, only the new day's own crate is left to compile.
fn build_ahead() -> Result<()> {
    let quietly = cli::BuildFlags { quiet: true, ..Default::default() };
    build::folder(scaffold::template(), Purpose::Solve, quietly, &mut Plain).program?;
    build::tool("watch", quietly).map(drop)
}

fn set_up(puzzle: Puzzle) -> Result<Day> {
    let _turn = new_day::take_turn()?;
    let old = days::of(puzzle)?;
    let needs_examples = !old.as_ref().is_some_and(|day| is_finished(puzzle, day));
    let wanted = usize::from(Verdicts::load(puzzle)?.part_in_hand(None));
    let kept = kept::load(puzzle).filter(|page| page.articles().len() >= wanted);
    let page = kept.map_or_else(|| fetch_page(puzzle), Ok)?;
    render::print(&page, None, None)?;
    let day = old.map_or_else(|| new_day::create(puzzle, Some(&page)), Ok)?;
    day.make_current()?;
    let downloaded = match download::existing(puzzle) {
        Ok(None) => input::save(puzzle, false),
        found => found.map(drop),
    };
    // The guess looks at the input, but it is made even if that could not be had.
    if needs_examples {
        guessing::fill(puzzle, &day, &page).context(puzzle).unwrap_or_else(warn);
    }
    downloaded?;
    Ok(day)
}

/// Whether the day has been written, and all its stars are known here. No star would settle a guess that it got now.
fn is_finished(puzzle: Puzzle, day: &Day) -> bool {
    // Both of the template's parts return this error, even on a year's last day.
    let source = text::read_file(&day.folder().join("src/lib.rs")).unwrap_or_default();
    Verdicts::load(puzzle).is_ok_and(|known| known.accepted(puzzle.last_part()).is_some())
        && source.matches("Error::unsolved()").count() < 2
}

fn fetch_page(puzzle: Puzzle) -> Result<Page> {
    let client = Client::logged_in()?;
    kept::fetch_logged_in(&client, puzzle).or_else(|error| {
        if Refused::status_of(&error) != Some(404) || now() > puzzle.unlocks_at() + FRESH_SECONDS {
            return Err(error);
        }
        wait::until(puzzle, now() + PAUSE_SECONDS);
        kept::fetch_logged_in(&client, puzzle)
    })
}
