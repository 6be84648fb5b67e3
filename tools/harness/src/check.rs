//! Compares the solvers' answers with those on record, and records new ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use output::{Faults, note, usage};
use store::answers::{self, Entry, path_beside};
use store::calendar::Puzzle;
use store::records::{Checked, CheckedPart, Grade, Row, Run};
use store::workspace::shown;
use store::{examples, inputs};

use crate::input::Input;
use crate::printing::Json;
use crate::prints::Prints;
use crate::solver::Solver;
use crate::{Solution, apart, pick};

struct Checker<'a> {
    day: &'a Solution,
    flags: &'a cli::Check,
    groups: Vec<Vec<&'a Solver>>,
    rows: Vec<Checked>,
    faults: Faults,
    /// Why each part's examples keep it from being recorded, if they do.
    doubts: [Option<String>; 2],
    /// Whether a part's solver of this name earns its star, once a failing guess has made us ask.
    earners: BTreeMap<(u8, &'static str), bool>,
}

pub fn check(day: &Solution, flags: &cli::Check) -> Result<()> {
    let (groups, source) = (pick::solvers(day, &flags.solvers)?, &flags.source);
    let (rows, faults, doubts, earners) = Default::default();
    let mut checker = Checker { day, flags, groups, rows, faults, doubts, earners };
    let files = files(day.puzzle, flags)?;
    let json = Json::open_if(flags.json)?;
    if source.input.is_none() || flags.record {
        for file in examples::misnamed(day.folder) {
            pass_over(&shown(&file), "examples are named example.txt, example2.txt and so on");
            checker.doubts.fill(Some(format!("{} was not tried", shown(&file))));
        }
        for example in Input::examples(day, source.example.flatten(), &source.set)? {
            checker.check(Ok(example), None);
        }
        for (part, doubt) in (1..).zip(&mut checker.doubts) {
            if checker.rows.iter().any(|row| row.fails(part)) {
                *doubt = Some("it fails an example".to_owned());
            }
        }
        // With `-i`, the examples run only to guard the record.
        checker.rows.retain(|_| source.input.is_none());
    }
    for file in &files {
        checker.check(Input::file(day, file, source), Some(file));
    }
    match json {
        Some(json) => checker.rows.iter().try_for_each(|row| json.write(row))?,
        None => Checked::print(&checker.rows),
    }
    checker.faults.into_result()
}

/// The inputs to check, other than examples.
fn files(puzzle: Puzzle, flags: &cli::Check) -> Result<Vec<PathBuf>> {
    let is_wanted =
        |file: &PathBuf| flags.record || path_beside(file).is_ok_and(|answers| answers.exists());
    let is_own = |file: &Path| inputs::own(puzzle).is_some_and(|own| shown(&own) == shown(file));
    match &flags.source.input {
        _ if flags.source.example.is_some() => Ok(Vec::new()),
        Some(file) if file == Path::new("-") => {
            Err(usage("check needs a file, to find the answers beside it"))
        }
        Some(file) if is_wanted(file) || !file.exists() => Ok(vec![file.clone()]),
        Some(file) if is_own(file) => {
            bail!("there is no {}. {}", shown(&path_beside(file)?), inputs::UNANSWERED)
        }
        Some(file) => {
            bail!("there is no {}: write it, or use --record", shown(&path_beside(file)?))
        }
        None => {
            let mut files = inputs::all(puzzle)?;
            files.retain(|file| {
                let why = match file.extension() {
                    Some(ending) if ending == "txt" && is_wanted(file) => return true,
                    // The launcher gives the advice, once for all the days.
                    _ if is_own(file) => "it has no answers on record",
                    Some(ending) if ending == "txt" => {
                        "it has no answers on record. --record saves them"
                    }
                    _ => "its name does not end in .txt. -i checks any file",
                };
                pass_over(&shown(file), why);
                false
            });
            Ok(files)
        }
    }
}

fn pass_over(name: &str, why: &str) {
    note(format_args!("note: {name} is not checked, as {why}"));
}

impl Checker<'_> {
    /// One bad input does not stop the others. An example has no `file`.
    fn check(&mut self, input: Result<Input>, file: Option<&Path>) {
        if let Err(error) = input.and_then(|input| self.try_check(input, file)) {
            self.faults.report(&format!("{error:#}"));
        }
    }

    fn try_check(&mut self, mut input: Input, file: Option<&Path>) -> Result<()> {
        if input.is_blank {
            pass_over(&input.name, "it is empty");
            return Ok(());
        }
        // Every solver runs before anything is recorded, since any of them may read a setting.
        let may_record = self.flags.record && file.is_some();
        let run = |solver: &&Solver| {
            let is_due = match input.answers.entry(solver.part) {
                Entry::Answer(_) => true,
                // An example with a `?` has no answer to compare, but it must not fail.
                Entry::Unknown => self.flags.record,
                Entry::Blank => may_record,
                Entry::Dropped(_) => false,
            };
            is_due.then(|| apart::solve_quietly(solver, &input))
        };
        let runs: Vec<Vec<Option<(Run, Prints)>>> =
            self.groups.iter().map(|group| group.iter().map(run).collect()).collect();
        if may_record {
            self.look_for_readers(&input);
        }
        for (index, (group, runs)) in self.groups.clone().into_iter().zip(runs).enumerate() {
            let Puzzle { year, day } = self.day.puzzle;
            let (solver, label) = (group[0].label().to_owned(), input.label.clone());
            let time_ns = runs.iter().flatten().map(|(run, _)| run.time_ns()).sum();
            let mut row = Checked { year, day, solver, input: label, parts: Vec::new(), time_ns };
            for (solver, run) in group.into_iter().zip(runs) {
                let grade =
                    run.map_or(Grade::Unchecked, |run| self.judge(solver, run, &mut input, file));
                row.parts.push(CheckedPart { part: solver.part, grade });
            }
            for part in self.orphans(&input).filter(|_| index == 0) {
                self.faults.report(&format!(
                    "{} has an answer on record for part {part}, which has no solver",
                    input.name
                ));
                row.parts.push(CheckedPart { part, grade: Grade::Failed });
            }
            let is_dropped = [1, 2].iter().any(|&part| input.answers.is_dropped(part));
            if !is_dropped || row.parts.iter().any(|part| part.grade != Grade::Unchecked) {
                self.rows.push(row);
            }
        }
        input.remark(self.flags.solvers.part);
        Ok(())
    }

    /// A setting that is still unread may belong to a part that was not asked for.
    fn look_for_readers(&self, input: &Input) {
        let has_run = |part: u8| self.groups.iter().flatten().any(|solver| solver.part == part);
        for solver in self.day.solvers.iter().filter(|solver| !has_run(solver.part)) {
            let has_unread = input.unread().is_some_and(|names| !names.is_empty());
            if has_unread && !input.answers.is_dropped(solver.part) {
                apart::solve_quietly(solver, input);
            }
        }
    }

    /// The parts that were asked for, and have an answer but no solver to give it.
    fn orphans(&self, input: &Input) -> impl Iterator<Item = u8> + use<> {
        let is_asked_for = self.flags.solvers.part.is_none() && self.flags.solvers.solver.is_none();
        let is_orphan = |&part: &u8| {
            input.answers.get(part).is_some()
                && self.day.solvers.iter().all(|solver| solver.part != part)
        };
        [1, 2]
            .map(|part| Some(part).filter(|part| is_asked_for && is_orphan(part)))
            .into_iter()
            .flatten()
    }

    fn judge(
        &mut self,
        solver: &Solver,
        (run, mut prints): (Run, Prints),
        input: &mut Input,
        file: Option<&Path>,
    ) -> Grade {
        let (part, answer) = (solver.part, run.answer.as_deref().unwrap_or(""));
        let (account, grade) = (input.account_of(&run), run.grade(&input.answers));
        if grade.is_failure() && input.answers.is_guessed(part) && self.earns_its_star(solver) {
            note(format_args!("note: part {part} has its star, so this does not count: {account}"));
            return Grade::Unchecked;
        } else if grade.is_failure() && !self.flags.hides_prints {
            prints.show();
        }
        let judged = match (grade, file) {
            (Grade::Wrong | Grade::Failed, _) => Err((grade, account)),
            (Grade::Unchecked, Some(file)) => self
                .record(file, input, part, answer)
                .with_context(|| format!("part {part} of {} was not recorded", input.name))
                .map_err(|error| (Grade::Failed, format!("{error:#}"))),
            _ => Ok(grade),
        };
        judged.unwrap_or_else(|(grade, fault)| {
            self.faults.report(&fault);
            grade
        })
    }

    /// Whether it gives the answer that the site has accepted for the user's own input.
    fn earns_its_star(&mut self, solver: &Solver) -> bool {
        let is_right = |own: Input| {
            own.answers.verdicts.accepted(solver.part).is_some()
                && !own.answers.is_dropped(solver.part)
                && !apart::solve_quietly(solver, &own).0.grade(&own.answers).is_failure()
        };
        let own =
            || Input::file(self.day, &inputs::own_place(self.day.puzzle), &Default::default());
        let known = self.earners.entry((solver.part, solver.label()));
        self.flags.has_star[usize::from(solver.part) - 1]
            || *known.or_insert_with(|| own().is_ok_and(is_right))
    }

    fn record(&self, file: &Path, input: &mut Input, part: u8, answer: &str) -> Result<Grade> {
        ensure!(!answer.trim().is_empty(), "the answer is empty");
        if let Some(doubt) = &self.doubts[usize::from(part) - 1] {
            bail!("{doubt}");
        } else if let Some(name) = input.unread().unwrap_or_default().first() {
            bail!("no solver read the setting `{name}`");
        }
        answers::record(file, part, answer)?;
        note(format_args!("recorded part {part} in {}", shown(&path_beside(file)?)));
        // The next solver must give the same answer.
        input.answers.set(part, answer);
        Ok(Grade::Recorded)
    }
}
