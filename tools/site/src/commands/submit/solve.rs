//! Runs a day for `submit`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cli::{Check, Command, Solve, Solvers, Source};
use launcher::build::{self, Purpose};
use launcher::days::Day;
use launcher::program::Program;
use launcher::sources::Snapshot;
use output::note;
use store::answers::{Answers, path_beside, spelled};
use store::calendar::Puzzle;
use store::records::{Checked, Outcome, Solved, Verdict};
use store::workspace::shown;
use store::{examples, inputs};

pub struct Solver {
    puzzle: Puzzle,
    part: u8,
    input: PathBuf,
    program: Program,
    solvers: Solvers,
    /// What the program was built from, and the input and its settings.
    pub sources: Snapshot,
}

impl Solver {
    pub fn build(puzzle: Puzzle, day: &Day, part: u8, name: Option<&str>) -> Result<Self> {
        let missing = || {
            format!(
                "only your own input is submitted, and there is no {}. `cargo aoc input {}` downloads it",
                shown(&inputs::own_place(puzzle)),
                puzzle.flags()
            )
        };
        let input = inputs::own(puzzle).with_context(missing)?;
        let mut sources = Snapshot::of([input.clone(), path_beside(&input)?]);
        Answers::load(&input)
            .context("nothing was sent, as the input's settings cannot be read")?;
        examples::load(&day.name, None)?;
        let program = build::day(day, Purpose::Solve, cli::Build::default())?;
        sources.0.extend(program.sources.0.clone());
        Ok(Self {
            puzzle,
            part,
            input,
            program,
            sources,
            solvers: Solvers {
                part: Some(part),
                solver: name.map(str::to_owned),
                all_solvers: false,
            },
        })
    }

    /// Tries every example that has an answer for the part. The day says what is wrong, and the
    /// labels of the examples that fail are added to `failed`.
    pub fn passes_examples(&self, failed: &mut Vec<String>) -> bool {
        let (Self { puzzle, part, .. }, mut rows) = (self, Vec::<Checked>::new());
        let source = Source { example: Some(None), ..Source::default() };
        let check = Check { solvers: self.solvers.clone(), source, json: true, ..Check::default() };
        let passed =
            self.program.collect(Command::Check(check), &mut rows).map_err(output::report).is_ok();
        if passed && rows.iter().all(|row| row.verdict(*part) == Verdict::Unchecked) {
            note(format_args!(
                "note: {puzzle}: no example has an answer for part {part}, so none was tried"
            ));
        }
        rows.retain(|row| matches!(row.verdict(*part), Verdict::Wrong | Verdict::Failed));
        failed.extend(rows.into_iter().map(|row| row.input));
        passed
    }

    /// The answer for the user's own input, as the site wants it, and the settings that no part read.
    pub fn answer(&self) -> Result<(String, Vec<String>)> {
        let mut records: Vec<Solved> = Vec::new();
        let source = Source { input: Some(self.input.clone()), ..Source::default() };
        let solve = Solve { solvers: self.solvers.clone(), source, json: true, ..Solve::default() };
        let ended = self.program.collect(Command::Solve(solve.clone()), &mut records);
        ensure!(
            records.iter().all(|solved| solved.outcome == Outcome::Answered),
            "part {} gave no answer, so nothing was sent",
            self.part
        );
        ended?;
        records.retain(|solved| Puzzle { year: solved.year, day: solved.day } == self.puzzle);
        let mut answers: Vec<String> =
            records.iter().filter_map(|solved| solved.answer.as_deref()).map(spelled).collect();
        answers.dedup();
        ensure!(
            answers.len() < 2,
            "the solvers give {}, so nothing was sent. Pick one with -s",
            answers.join(" and ")
        );
        let answer = answers.pop().context("the crate gave no answer for this puzzle")?;
        let mut unread = records.pop().map(|last| last.unread_settings).unwrap_or_default();
        if !unread.is_empty() {
            let solvers = Solvers { part: Some(3 - self.part), ..Solvers::default() };
            let _ = self.program.collect(Command::Solve(Solve { solvers, ..solve }), &mut records);
            unread.retain(|name| records.iter().all(|other| other.unread_settings.contains(name)));
        }
        Ok((answer, unread))
    }
}
