//! `cargo aoc new`.

use anyhow::Result;
use cli::Which;
use output::{note, usage};
use store::calendar::{self, Puzzle};
use store::workspace::shown;
use yule_launcher::scaffold::{self, LONGEST_NAME};

pub fn new(flags: &cli::New) -> Result<()> {
    let name = &flags.name;
    if scaffold::slug(name) != *name {
        return Err(usage(format_args!(
            "give the day a name such as monkey-map: up to {LONGEST_NAME} lower-case letters, digits and single hyphens"
        )));
    }
    let puzzle = choose_puzzle(flags.which, calendar::now())?;
    let words: Vec<String> =
        name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let day = scaffold::create(puzzle, name, &words.join(" "))?;
    note(format_args!(
        "Created {}. Solve it in its src/lib.rs. This fetches its puzzle, example and input:\n  cargo aoc start {}",
        shown(&day.folder()),
        puzzle.flags()
    ));
    Ok(())
}

fn choose_puzzle(which: Which, now: u64) -> Result<Puzzle> {
    let year = which.year.or(calendar::current_season(now));
    let year = year.ok_or_else(|| usage("outside December, give the year with -y"))?;
    let today = Puzzle::today(now).filter(|today| today.year == year).map(|today| today.day);
    let no_day =
        || usage(format_args!("no puzzle of {year} unlocked today, so give the day with -d"));
    Puzzle::new(year, which.day.or(today).ok_or_else(no_day)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn december_defaults_to_today() {
        let today = Puzzle { year: 2025, day: 3 };
        let choose = |year, day, days_later: u64| {
            choose_puzzle(Which { day, year }, today.unlocks_at() + 60 + days_later * 86_400).ok()
        };
        assert_eq!(choose(None, None, 0), Some(today));
        assert_eq!(choose(None, Some(4), 0), Some(Puzzle { year: 2025, day: 4 }));
        assert_eq!([choose(Some(2022), None, 0), choose(None, Some(4), 100)], [None; 2]);
    }
}
