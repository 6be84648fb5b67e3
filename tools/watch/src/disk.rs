//! What the user's files say about a day at one moment.

use anyhow::Result;
use launcher::days::Day;
use launcher::manifest::Toml;
use store::answers::Answers;
use store::calendar::Puzzle;
use store::examples::{self, Example};
use store::guesses::Guesses;
use store::workspace::{self, shown};
use store::{inputs, text};

#[derive(Default)]
pub struct Disk {
    pub title: String,
    /// The examples that are not empty.
    pub examples: Vec<Example>,
    pub input: Option<Example>,
    pub guesses: Guesses,
    /// Whether the kept page has part 2, which it does once part 1 is solved.
    pub shows_part2: bool,
    /// Why the examples cannot all be read. Nothing is then posted.
    pub examples_flaw: Option<String>,
    /// Why the input, its settings or the site's verdicts cannot be read. Nothing is then posted.
    pub flaw: Option<String>,
}

impl Disk {
    pub fn read(day: &Day, puzzle: Puzzle) -> Self {
        let page = text::read_if_there(&workspace::file(puzzle, ".html")).unwrap_or_default();
        let mut disk = Self {
            title: title(day).unwrap_or_else(|| day.name.clone()),
            shows_part2: page.matches("</article>").count() > 1,
            ..Self::default()
        };
        disk.examples_flaw = disk.read_examples(day).err().map(|error| format!("{error:#}"));
        disk.flaw = disk.read_input(puzzle).err().map(|error| format!("{error:#}"));
        disk
    }

    fn read_examples(&mut self, day: &Day) -> Result<()> {
        self.examples = examples::load(&day.name, None)?;
        self.examples.retain(|example| !example.is_empty());
        Ok(())
    }

    fn read_input(&mut self, puzzle: Puzzle) -> Result<()> {
        let guesses = Guesses::load(puzzle);
        if let Some(path) = inputs::own(puzzle) {
            let (text, answers) = (text::read_file(&path)?, Answers::load(&path)?);
            self.input = Some(Example {
                name: shown(&path),
                label: "input".to_owned(),
                text,
                answers,
                is_short: false,
            });
        }
        self.guesses = guesses?;
        Ok(())
    }

    pub fn flaws(&self) -> impl Iterator<Item = &String> {
        self.flaw.iter().chain(&self.examples_flaw)
    }
}

/// A day's description is "Advent of Code 2022, day 4: Camp Cleanup".
fn title(day: &Day) -> Option<String> {
    let manifest = text::read_file(&day.folder().join("Cargo.toml")).ok()?;
    let description = Toml::parse(&manifest)?.string("package.description")?;
    Some(description.split_once(": ")?.1.to_owned())
}
