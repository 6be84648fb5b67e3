//! Compares the solvers' answers with those on record, and records new ones.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use output::{note, usage};
use store::answers::{self, Answers, path_beside, spelled};
use store::calendar::Puzzle;
use store::guesses::Guesses;
use store::records::{Checked, CheckedPart, Row, Verdict};
use store::workspace::{list, root, shown};
use store::{examples, inputs, text};

use crate::input::Input;
use crate::printing::Json;
use crate::solver::{Faults, Solver};
use crate::{Day, apart, pick};

struct Checker<'a> {
    day: &'a Day,
    flags: &'a cli::Check,
    groups: Vec<Vec<&'a Solver>>,
    rows: Vec<Checked>,
    faults: Faults,
}

pub fn check(day: &Day, flags: &cli::Check) -> Result<()> {
    let (groups, source) = (pick::solvers(day, &flags.solvers)?, &flags.source);
    let mut checker = Checker { day, flags, groups, rows: Vec::new(), faults: Faults::default() };
    let files = files(day.puzzle, flags)?;
    let json = Json::open_if(flags.json)?;
    if source.input.is_none() {
        name_misnamed_examples(day);
        match Input::examples(day, source.example.flatten(), &source.set) {
            Ok(examples) => {
                examples.into_iter().for_each(|example| checker.check(Ok(example), None))
            }
            Err(error) if files.is_empty() => return Err(error),
            Err(error) => checker.check(Err(error), None),
        }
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
    match &flags.source.input {
        _ if flags.source.example.is_some() => Ok(Vec::new()),
        Some(file) if file == Path::new("-") => {
            Err(usage("check needs a file, to find the answers beside it"))
        }
        Some(file) if is_wanted(file) || !file.exists() => Ok(vec![file.clone()]),
        Some(file) => {
            bail!("there is no {}: write it, or use --record", shown(&path_beside(file)?))
        }
        None => {
            let mut files = inputs::all(puzzle)?;
            files.retain(|file| {
                let why = match file.extension() {
                    Some(ending) if ending == "txt" && is_wanted(file) => return true,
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

fn name_misnamed_examples(day: &Day) {
    let files = list(&root().join(day.folder)).unwrap_or_default();
    for file in examples::misnamed(&files) {
        pass_over(&shown(file), "examples are named example.txt, example2.txt and so on");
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
        input.answers.ensure_whole()?;
        if input.is_empty() {
            pass_over(&input.name, "it is empty");
            return Ok(());
        }
        for (index, group) in self.groups.clone().into_iter().enumerate() {
            let Puzzle { year, day } = self.day.puzzle;
            let (solver, label) = (group[0].label().to_owned(), input.label.clone());
            let mut row =
                Checked { year, day, solver, input: label, parts: Vec::new(), time_ns: 0 };
            for solver in group {
                let verdict = self.judge(solver, &mut input, file, &mut row.time_ns);
                row.parts.push(CheckedPart { part: solver.part, verdict });
            }
            for part in self.orphans(&input).filter(|_| index == 0) {
                self.faults.report(&format!(
                    "{} has an answer on record for part {part}, which has no solver",
                    input.name
                ));
                row.parts.push(CheckedPart { part, verdict: Verdict::Failed });
            }
            self.rows.push(row);
        }
        input.remark(self.flags.solvers.part);
        Ok(())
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
        input: &mut Input,
        file: Option<&Path>,
        time_ns: &mut u64,
    ) -> Verdict {
        let may_record = self.flags.record && file.is_some();
        if input.answers.get(solver.part).is_none() && !may_record {
            return Verdict::Unchecked;
        }
        let run = apart::solve(solver, input);
        *time_ns += (run.generator + run.runner).as_nanos() as u64;
        let (account, answer) = (solver.account(input, &run), run.answer.unwrap_or_default());
        let objection = file.and_then(|_| objection(self.day.puzzle, input, solver.part, &answer));
        let judged = match (run.verdict, objection, file) {
            (Verdict::Wrong | Verdict::Failed, ..) => Err((run.verdict, account)),
            (_, Some(objection), _) => {
                Err((Verdict::Wrong, format!("{account}, but the site said that {objection}")))
            }
            (Verdict::Unchecked, _, Some(file)) => record(file, input, solver.part, &answer)
                .map_err(|error| (Verdict::Failed, format!("{error:#}"))),
            (verdict, ..) => Ok(verdict),
        };
        judged.unwrap_or_else(|(verdict, fault)| {
            self.faults.report(&fault);
            verdict
        })
    }
}

/// Why the site has ruled this answer out. That applies to any copy of the user's own input.
fn objection(puzzle: Puzzle, input: &Input, part: u8, answer: &str) -> Option<String> {
    // A picture that spells nothing may still be the accepted answer.
    let answer = Some(spelled(answer)).filter(|answer| !answer.contains('\n'))?;
    let objection = Guesses::load(puzzle).ok()?.objection(part, &answer)?;
    let own = text::read_file(&inputs::own(puzzle)?).ok()?;
    (own.trim_end() == input.as_str().trim_end()).then_some(objection)
}

fn record(file: &Path, input: &mut Input, part: u8, answer: &str) -> Result<Verdict> {
    ensure!(
        !answer.trim().is_empty(),
        "part {part}'s answer for {} is empty, so it was not recorded",
        input.name
    );
    answers::record(file, part, answer)?;
    note(format_args!("recorded part {part} in {}", shown(&path_beside(file)?)));
    // The next solver must give the same answer.
    input.answers = Answers::load(file)?;
    Ok(Verdict::Recorded)
}
