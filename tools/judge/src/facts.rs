//! What the user's files say about a puzzle at one moment.

use anyhow::Result;
use launcher::days::Day;
use launcher::snapshot::Snapshot;
use store::answers::{self, Answers};
use store::calendar::Puzzle;
use store::examples::{self, Example};
use store::verdicts::Verdicts;
use store::workspace::shown;
use store::{inputs, text};

use crate::Digests;

#[derive(Clone)]
pub struct Facts {
    pub puzzle: Puzzle,
    /// The files that the day is built from.
    pub source: Snapshot,
    /// The examples that are not empty.
    pub examples: Vec<Example>,
    /// The user's own input. Its text is empty if there is none, but it may still have answers and verdicts.
    pub input: Example,
    /// Whether it differs from the download. If there is no digest of that, a post gets one first.
    pub is_input_edited: bool,
    /// The files that look as if they were meant to be examples.
    pub misnamed: Vec<String>,
    /// Why a file cannot be read. Nothing is then posted.
    pub faults: Vec<String>,
}

impl Facts {
    pub fn blank(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            source: Snapshot::default(),
            examples: Vec::new(),
            input: Example { label: "input".to_owned(), ..Example::default() },
            is_input_edited: false,
            misnamed: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Reads the files of `source` again too. A typed answer has no `day`, and needs no text.
    pub fn read(puzzle: Puzzle, day: Option<&Day>, source: &Snapshot) -> Self {
        let mut facts = Self { source: source.again(), ..Self::blank(puzzle) };
        let outcomes = [
            facts.read_input(day.is_some()),
            day.map_or(Ok(()), |day| facts.read_examples(day)),
            Verdicts::load(puzzle).map(|verdicts| facts.input.answers.verdicts = verdicts),
        ];
        let errors = outcomes.into_iter().filter_map(Result::err);
        Self { faults: errors.map(|error| format!("{error:#}")).collect(), ..facts }
    }

    fn read_input(&mut self, needs_text: bool) -> Result<()> {
        let path = inputs::own_place(self.puzzle);
        self.input.name = shown(&path);
        self.input.answers = Answers::load(&path)?;
        if needs_text && inputs::own(self.puzzle).is_some() {
            let text = text::read_file(&path)?;
            inputs::ensure_genuine(self.puzzle, &self.input.name, &text)?;
            self.is_input_edited =
                Digests::load(self.puzzle)?.is_some_and(|own| !own.has_input(&text));
            self.input.text = text.into();
        }
        Ok(())
    }

    fn read_examples(&mut self, day: &Day) -> Result<()> {
        self.examples = examples::load(&day.name, None)?;
        self.misnamed = examples::misnamed(&day.name).iter().map(|file| shown(file)).collect();
        self.examples.retain(|example| !example.is_empty());
        Ok(())
    }

    /// What to call a file that has been saved since, if one has. What the site has said does not count.
    pub fn saved_since(&self, earlier: &Self) -> Option<String> {
        if let Some(file) = self.source.changed_since(&earlier.source) {
            Some(shown(file))
        } else if self.input.text != earlier.input.text {
            Some(self.input.name.clone())
        } else {
            let is_same = self.input.answers.reads_like(&earlier.input.answers)
                && (&self.examples, &self.misnamed, &self.faults)
                    == (&earlier.examples, &earlier.misnamed, &earlier.faults);
            (!is_same).then(|| "an example or an .answers file".to_owned())
        }
    }

    pub fn verdicts(&self) -> &Verdicts {
        &self.input.answers.verdicts
    }

    pub fn examples_for(&self, part: u8) -> Vec<&Example> {
        answers::for_part(&self.examples, part, |example| &example.answers)
    }

    /// A year's last day has one answer.
    pub fn has_answer(&self, part: u8) -> bool {
        part == 1 || self.puzzle.has_part2()
    }

    pub fn has_input_for(&self, part: u8) -> bool {
        self.has_answer(part) && !self.input.text.is_empty() && !self.input.answers.is_dropped(part)
    }

    /// The seconds until the site takes another answer. One more allows for the clocks' rounding.
    pub fn wait(&self, clock: u64) -> u64 {
        self.verdicts().wait_until.saturating_add(1).saturating_sub(clock)
    }
}
