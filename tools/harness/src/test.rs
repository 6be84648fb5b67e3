//! Holds a day's solvers to its examples, in `cargo test`.

use anyhow::{Result, ensure};
use store::records::Verdict;

use crate::Day;
use crate::guard::on_deep_stack;
use crate::input::Input;
use crate::solver::Solver;

impl Day {
    /// For tests: panics unless every solver of `part` gives each example's answer for it. At
    /// least one example must have one.
    #[track_caller]
    pub fn assert_example(&self, part: u8) {
        let checked = on_deep_stack(|| {
            let mut examples = self.whole_examples()?;
            examples.retain(|example| example.answers.get(part).is_some());
            ensure!(!examples.is_empty(), "example.answers has no answer for part {part}");
            let solvers = self.solvers_of(part);
            ensure!(!solvers.is_empty(), "part {part} has no solver");
            examples
                .iter()
                .try_for_each(|example| solvers.iter().try_for_each(|solver| hold(solver, example)))
        });
        if let Err(error) = checked {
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
        crate::guard::watch_panics(self.folder);
        let examples = match self.whole_examples() {
            Ok(examples) => examples,
            Err(error) => return output::finish(Err(error)),
        };
        let mut trials: Vec<Trial> = Vec::new();
        for part in [1, 2] {
            let solvers = self.solvers_of(part);
            for example in crate::pick::for_part(&examples, part) {
                let (name, is_answered) =
                    (format!("{}::part{part}", example.label), example.answers.get(part).is_some());
                if solvers.is_empty() && is_answered {
                    trials.push(Trial::test(&name, || Err("this part has no solver".into())));
                }
                for &solver in &solvers {
                    let (name, solver, example) =
                        (format!("{name}::{}", solver.label()), solver.clone(), example.clone());
                    let test = move || {
                        let held = on_deep_stack(move || hold(&solver, &example));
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

fn hold(solver: &Solver, example: &Input) -> Result<()> {
    ensure!(
        example.answers.get(solver.part).is_some(),
        "{} has no answer for this part",
        example.name
    );
    let run = solver.solve(example);
    ensure!(run.verdict == Verdict::Right, solver.account(example, &run));
    Ok(())
}
