//! Makes a puzzle's crate from its page.

use std::fs::File;

use anyhow::Result;
use launcher::days::{self, Day};
use launcher::scaffold;
use output::note;
use store::calendar::Puzzle;
use store::files;
use store::workspace::{root, shown};

use crate::page::Page;

/// Hold this lock from the search for a puzzle's crate until it is made. Of two commands at once,
/// the second then finds the first's crate.
pub fn take_turn() -> Result<File> {
    files::lock(&root().join("target/yule-start.lock"))
}

/// Names the crate after the page's title, and after the year too if that name is taken.
pub fn create(puzzle: Puzzle, page: Option<&Page>) -> Result<Day> {
    let title = page.and_then(Page::title).unwrap_or("Puzzle".to_owned());
    let mut slug = scaffold::slug(&title);
    let same_day = days::find(cli::Which { day: Some(puzzle.day), year: None })?;
    if let Some(taken) = same_day.iter().find(|day| day.folder() == scaffold::folder(puzzle, &slug))
    {
        // If its year cannot be read, that crate may be this very puzzle's, so we stop.
        taken.puzzle()?;
        slug += &format!("-{}", puzzle.year);
    }
    let day = scaffold::create(puzzle, &slug, &title)?;
    note(format_args!("\n{puzzle}: created {}", shown(&day.folder())));
    Ok(day)
}
