//! `cargo aoc leaderboard`.

mod board;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use output::{note, say, span};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use store::calendar::{Puzzle, now};
use store::workspace::year_folder;
use store::{files, text};

use crate::choose;
use crate::client::{Client, Refused};

/// The site allows one request in this time.
const KEPT_SECONDS: u64 = 900;

#[derive(Serialize, Deserialize)]
struct Kept {
    /// Seconds since 1970.
    fetched_at: u64,
    board: Value,
}

pub fn leaderboard(flags: &cli::Leaderboard) -> Result<()> {
    let year = choose::event(flags.year)?;
    let puzzle = flags.day.map(|day| Puzzle::new(year, day)).transpose()?;
    let subject = format!(
        "{}, leaderboard {}",
        puzzle.map_or(year.to_string(), |puzzle| puzzle.to_string()),
        flags.id
    );
    let print = |Kept { fetched_at, board }: &Kept| {
        say(puzzle
            .map_or_else(|| board::standings(board, year), |puzzle| board::times(board, puzzle)));
        note(format_args!(
            "\n{subject}: {} old. It is fetched at most once in 15 minutes",
            span(now().saturating_sub(*fetched_at))
        ));
    };

    let path = year_folder(year).join(format!("leaderboard-{}.json", flags.id));
    // Two runs at once make one request.
    let _turn = files::lock(&path.with_extension("lock"))?;
    let kept: Option<Kept> =
        text::read_file(&path).ok().and_then(|json| serde_json::from_str(&json).ok());
    if let Some(kept) = kept.as_ref().filter(|kept| kept.fetched_at.abs_diff(now()) < KEPT_SECONDS)
    {
        print(kept);
        return Ok(());
    }
    let board = fetch(year, flags.id, &path.with_extension("failed"))
        .inspect_err(|_| kept.iter().for_each(print))
        .context(subject.clone())?;
    let fresh = Kept { fetched_at: now(), board };
    print(&fresh);
    files::replace(&path, serde_json::to_string(&fresh)?)
}

/// A request that fails counts toward the site's limit too. So its time is written to `failed`
/// before it is sent, and that file is removed only if it succeeds.
fn fetch(year: u32, id: u64, failed: &Path) -> Result<Value> {
    let client = Client::logged_in()?;
    let age = text::read_if_there(failed)?.trim().parse().unwrap_or(0_u64).abs_diff(now());
    ensure!(
        age >= KEPT_SECONDS,
        "the last request failed, and the site allows only one in 15 minutes. Try again in {}",
        span(KEPT_SECONDS - age)
    );
    files::replace(failed, now().to_string())?;
    let board = request(&client, year, id)?;
    std::fs::remove_file(failed)?;
    Ok(board)
}

fn request(client: &Client, year: u32, id: u64) -> Result<Value> {
    let reply =
        client.get(&format!("/{year}/leaderboard/private/view/{id}.json")).map_err(|error| {
            match error.downcast_ref() {
                Some(Refused { asks_to_log_in: true, .. }) => error,
                Some(Refused { status: 400 | 404, .. }) => {
                    anyhow!("there is no such board that you have joined")
                }
                Some(Refused { status: 300..400, .. }) => anyhow!(
                    "there is no such board that you have joined, or else your token has expired"
                ),
                _ => error,
            }
        })?;
    match serde_json::from_str::<Value>(&reply.body) {
        Ok(board) if board["members"].is_object() => Ok(board),
        _ => {
            let page = client.page(&reply.body)?;
            client.ensure_logged_in(&page)?;
            Err(anyhow!("the site's reply is not a leaderboard: {}", page.excerpt()))
        }
    }
}
