//! Prints the answers, in cargo-aoc's format or as JSON.

use base::Failure;
use base::options::Options;
use base::output::{say, say_json};
use base::report::Solved;

use crate::Day;
use crate::input::Input;
use crate::solver::{self, Faults, Outcome};

pub fn run(day: &Day, options: &Options) -> Result<(), Failure> {
    let solvers = solver::pick(day, options)?.concat();
    let input = Input::choose(day, options)?;
    let mut heading = Some(format!("AOC {}", day.puzzle.year));
    let mut faults = Faults::default();
    for solver in solvers {
        let Outcome { answer, generator, runner } = solver.solve(&input);
        if options.json {
            say_json(&Solved {
                year: day.puzzle.year,
                day: day.puzzle.day,
                part: solver.part,
                solver: solver.label().to_owned(),
                answer: answer.clone().ok(),
                error: answer.clone().err(),
                generator_ns: generator.as_nanos() as u64,
                runner_ns: runner.as_nanos() as u64,
            });
        } else if let Ok(answer) = &answer {
            heading.take().into_iter().for_each(say);
            // A picture starts on a line of its own, so that its rows line up.
            let answer = answer.trim_matches('\n');
            let gap = if answer.contains('\n') { '\n' } else { ' ' };
            say(format_args!(
                "{solver} :{gap}{answer}\n\tgenerator: {generator:?},\n\trunner: {runner:?}\n"
            ));
        }
        if let Err(message) = answer {
            faults.report(&message);
        }
    }
    faults.into_result()
}
