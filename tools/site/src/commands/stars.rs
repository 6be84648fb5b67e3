//! `cargo aoc stars`.

use anyhow::{Context, Result, ensure};
use launcher::days;
use output::{say, table};
use store::calendar::{Puzzle, last_day, now};

use crate::choose;
use crate::client::Client;

pub fn stars(flags: &cli::Stars) -> Result<()> {
    let year = choose::event(flags.year)?;
    print(year).context(year)
}

fn print(year: u32) -> Result<()> {
    let client = Client::logged_in()?;
    let calendar = client.get_page(&format!("/{year}"))?;
    client.ensure_logged_in(&calendar)?;
    let has = |css: &str| !calendar.select(css).is_empty();
    ensure!(
        has("[class*=calendar-day]"),
        "the site's page holds no calendar: {}",
        calendar.excerpt()
    );

    let (mut rows, mut total) = (vec![["Day", "Stars", "Crate"].map(str::to_owned).to_vec()], 0);
    for puzzle in (1..=last_day(year))
        .map(|day| Puzzle { year, day })
        .filter(|puzzle| puzzle.unlocks_at() <= now())
    {
        let is = |class: &str| has(&format!(".calendar-day{}.calendar-{class}", puzzle.day));
        let stars = if is("verycomplete") || has(".calendar-perfect") {
            2
        } else {
            usize::from(is("complete"))
        };
        let folder = days::of(puzzle)?.map(|day| day.name).unwrap_or_default();
        rows.push(vec![format!("{:>3}", puzzle.day), ["--", "*-", "**"][stars].to_owned(), folder]);
        total += stars;
    }
    say(format_args!("{}\n\n{year}: {total} of {} stars", table(&rows, 3), 2 * last_day(year)));
    Ok(())
}
