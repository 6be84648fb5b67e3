//! Holds a day's solvers to its examples, in `cargo test`.

use std::io;
use std::process::{Command, ExitStatus};

use anyhow::{Result, ensure};
use store::records::Verdict;

use crate::input::Input;
use crate::solver::Solver;
use crate::{Day, apart};

impl Day {
    /// For tests: panics unless every solver of `part` gives each example's answer for it. At
    /// least one example must have one.
    #[track_caller]
    pub fn assert_example(&self, part: u8) {
        apart::serve_if_asked(self);
        let check = || {
            let mut examples = self.whole_examples()?;
            examples.retain(|example| is_ready(example, part));
            ensure!(!examples.is_empty(), "no example has both text and an answer for part {part}");
            let solvers = self.solvers_of(part);
            ensure!(!solvers.is_empty(), "part {part} has no solver");
            examples.iter().try_for_each(|example| {
                solvers.iter().try_for_each(|solver| hold(solver, example, this_test))
            })
        };
        if let Err(error) = check() {
            panic!("{}", output::printable(format_args!("{error:#}")));
        }
    }

    /// The whole `main` of a test program: a named test for each example, part and solver. A part
    /// that no example has an answer for is ignored.
    #[cfg(feature = "test")]
    pub fn test(&self) -> std::process::ExitCode {
        use libtest_mimic::{Arguments, Trial};

        // The template's parts are unwritten, so no example that a user puts there could pass.
        if self.folder == store::workspace::TEMPLATE {
            return libtest_mimic::run(&Arguments::from_args(), Vec::new()).exit_code();
        }
        apart::serve_if_asked(self);
        let examples = match self.whole_examples() {
            Ok(examples) => examples,
            Err(error) => return output::finish(Err(error)),
        };
        let mut trials: Vec<Trial> = Vec::new();
        for part in [1, 2] {
            let solvers = self.solvers_of(part);
            for example in crate::pick::for_part(&examples, part) {
                let (name, is_answered) =
                    (format!("{}::part{part}", example.label), is_ready(example, part));
                if solvers.is_empty() && is_answered {
                    trials.push(Trial::test(&name, || Err("this part has no solver".into())));
                }
                for &solver in &solvers {
                    let (name, solver, example) =
                        (format!("{name}::{}", solver.label()), solver.clone(), example.clone());
                    let test = move || {
                        let held = hold(&solver, &example, Command::status);
                        held.map_err(|error| output::printable(error).into())
                    };
                    trials.push(Trial::test(name, test).with_ignored_flag(!is_answered));
                }
            }
        }
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    }

    /// A test cannot do without the answers, so a flaw in them fails it.
    fn whole_examples(&self) -> Result<Vec<Input>> {
        let examples = Input::examples(self, None, &[])?;
        examples.iter().try_for_each(|example| example.answers.ensure_whole())?;
        Ok(examples)
    }

    fn solvers_of(&self, part: u8) -> Vec<&Solver> {
        self.solvers.iter().filter(|solver| solver.part == part).collect()
    }
}

fn is_ready(example: &Input, part: u8) -> bool {
    !example.is_empty() && example.answers.get(part).is_some()
}

fn hold(
    solver: &Solver,
    example: &Input,
    start: fn(&mut Command) -> io::Result<ExitStatus>,
) -> Result<()> {
    ensure!(!example.is_empty(), example.advice_if_empty());
    ensure!(is_ready(example, solver.part), "{} has no answer for this part", example.name);
    let run = apart::solve_with(solver, example, start);
    ensure!(run.verdict == Verdict::Right, solver.account(example, &run));
    Ok(())
}

/// Under Rust's own test runner, the fresh process reaches `assert_example` by running this same
/// test again. The runner names each test's thread after the test.
fn this_test(program: &mut Command) -> io::Result<ExitStatus> {
    program.args(["--include-ignored", "--nocapture", "--quiet", "--test-threads=1", "--exact"]);
    let output = program.args(std::thread::current().name()).output()?;
    // Printing it again lets the runner capture it, as it does any test's output.
    print!("{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    Ok(output.status)
}
