//! `cargo aoc read`.

use anyhow::{Context, Result, ensure};
use output::{note, warn};
use store::calendar::Puzzle;
use store::verdicts::Verdicts;
use store::{answers, inputs};

use crate::client::Client;
use crate::page::Page;
use crate::{choose, guessing, kept, render, wait};

const PART2_ADVICE: &str = "part 2 shows once the site has your part 1, and needs a live token";

pub fn read(flags: &cli::Read) -> Result<()> {
    if flags.all {
        return choose::each_day(flags.which, catch_up);
    }
    let puzzle = choose::to_fetch(flags.which, flags.wait)?;
    read_puzzle(puzzle, flags).context(puzzle)
}

/// Records the answers that the site has accepted, and asks the site only if one is not known.
fn catch_up(puzzle: Puzzle) -> Result<()> {
    let (known, parts) = (Verdicts::load(puzzle)?, 1..=puzzle.last_part());
    if parts.clone().any(|part| known.accepted(part).is_none()) {
        wait::for_unlock(puzzle, false)?;
        kept::fetch_answers(&Client::logged_in()?, puzzle)?;
    }
    let (known, mut stars) = (Verdicts::load(puzzle)?, Vec::<String>::new());
    for (part, answer) in parts.filter_map(|part| Some((part, known.accepted(part)?))) {
        answers::record_accepted(&inputs::own_place(puzzle), part, answer, true)?;
        stars.push(format!("{answer} for part {part}"));
    }
    let accepted = if stars.is_empty() { "no answer yet".to_owned() } else { stars.join(" and ") };
    note(format_args!("{puzzle}: the site has accepted {accepted}"));
    Ok(())
}

fn read_puzzle(puzzle: Puzzle, flags: &cli::Read) -> Result<()> {
    let wanted = usize::from(Verdicts::load(puzzle).unwrap_or_default().part_in_hand(flags.part));
    let kept = match kept::load(puzzle) {
        Some(page) if page.articles().len() >= wanted && !flags.refresh => {
            return print(&page, flags).map(|()| follow(puzzle, &page, flags, false));
        }
        kept => kept,
    };
    match (kept::download(puzzle, flags.wait), kept) {
        (Ok(fresh), Some(kept)) if fresh.articles().len() < kept.articles().len() => {
            note(format_args!(
                "note: {puzzle}: the site sent less than the saved copy, so your token may have expired"
            ));
            print(&kept, flags)
        }
        (Ok(fresh), _) => {
            print(&fresh, flags)?;
            if fresh.articles().len() < wanted {
                note(format_args!("note: {puzzle}: {PART2_ADVICE}"));
            } else {
                follow(puzzle, &fresh, flags, true);
            }
            Ok(())
        }
        (Err(error), Some(kept)) if print(&kept, flags).is_ok() => {
            Err(error.context("that was the saved copy, which could not be refreshed"))
        }
        (Err(error), _) => Err(error),
    }
}

/// Part 2's examples come with its text.
fn follow(puzzle: Puzzle, page: &Page, flags: &cli::Read, is_fresh: bool) {
    if flags.part != Some(1) {
        let is_new = is_fresh && flags.part == Some(2);
        guessing::follow_text(puzzle, page, is_new).context(puzzle).unwrap_or_else(warn);
    }
}

fn print(page: &Page, flags: &cli::Read) -> Result<()> {
    ensure!(flags.part != Some(2) || page.articles().len() > 1, PART2_ADVICE);
    render::print(page, flags.part, flags.window)
}
