//! Holds a day's solvers to its examples, in `cargo test`.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use libtest_mimic::{Arguments, Trial};
use store::records::Grade;

use crate::input::Input;
use crate::solver::Solver;
use crate::{Solution, apart};

impl Solution {
    /// The whole `main` of a test program: a named test for each example, part and solver. A part
    /// that no example has an answer for is ignored.
    pub fn test(&self) -> ExitCode {
        apart::serve_if_asked(self);
        // libtest-mimic knows only the spelling from before Rust 1.88.
        let (new_spelling, others): (Vec<OsString>, Vec<OsString>) =
            std::env::args_os().partition(|word| word == "--no-capture");
        let mut flags = Arguments::from_iter(others);
        flags.nocapture |= !new_spelling.is_empty();
        let is_set = std::env::var_os("RUST_TEST_NOCAPTURE").is_some_and(|value| value != "0");
        match self.trials(flags.nocapture || flags.show_output || is_set) {
            Ok(trials) => libtest_mimic::run(&flags, trials).exit_code(),
            Err(error) => output::finish(Err(error)),
        }
    }

    fn trials(&self, shows_prints: bool) -> Result<Vec<Trial>> {
        let mut trials: Vec<Trial> = Vec::new();
        // The template's parts are unwritten, so no example that a user puts there could pass.
        if self.folder == store::workspace::TEMPLATE {
            return Ok(trials);
        }
        self.check_marks()?;
        let examples = Input::examples(self, None, &[])?;
        for part in [1, 2] {
            let solvers: Vec<&Solver> =
                self.solvers.iter().filter(|solver| solver.part == part).collect();
            for example in store::answers::for_part(&examples, part, |example| &example.answers) {
                let (name, is_answered) =
                    (format!("{}::part{part}", example.label), is_ready(example, part));
                if solvers.is_empty() && is_answered {
                    trials.push(Trial::test(&name, || Err("this part has no solver".into())));
                }
                for &solver in &solvers {
                    let (name, solver, example) =
                        (format!("{name}::{}", solver.label()), solver.clone(), example.clone());
                    let test = move || {
                        hold(&solver, &example, shows_prints)
                            .map_err(|error| output::printable(error).into())
                    };
                    trials.push(Trial::test(name, test).with_ignored_flag(!is_answered));
                }
            }
        }
        Ok(trials)
    }
}

fn is_ready(example: &Input, part: u8) -> bool {
    !example.is_blank && example.answers.get(part).is_some()
}

fn hold(solver: &Solver, example: &Input, shows_prints: bool) -> Result<()> {
    ensure!(!example.is_blank, example.advice_if_empty());
    ensure!(is_ready(example, solver.part), "{} has no answer for this part", example.name);
    let run = if shows_prints {
        apart::solve(solver, example)
    } else {
        let (run, mut prints) = apart::solve_quietly(solver, example);
        if run.grade(&example.answers).is_failure() {
            prints.show();
        }
        run
    };
    let advice = example.answers.advice_on_settings(|name| run.settings_read.contains(name));
    let advice = advice.map(|advice| format!("\n{advice}")).unwrap_or_default();
    ensure!(run.grade(&example.answers) == Grade::Right, example.account_of(&run) + &advice);
    Ok(())
}
