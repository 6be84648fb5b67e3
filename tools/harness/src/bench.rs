//! Times the generator and each part, from text in memory.

use std::time::Duration;

use anyhow::Result;
use stopwatch::{Generate, Sample};
use store::records::{Benchmark, Row, Timing};

use crate::guard::catch_panic;
use crate::input::Input;
use crate::printing::{Json, silently};
use crate::solver::{Faults, Solver};
use crate::{Day, pick};

/// The day's solvers share this time between them.
const TIME_PER_DAY: Duration = Duration::from_millis(900);

pub fn bench(day: &Day, flags: &cli::Bench) -> Result<()> {
    if flags.open {
        output::note(
            "note: there is no criterion report to open, as bench does its own timing. --json has the figures",
        );
    }
    let groups = pick::solvers(day, &flags.solvers)?;
    let inputs = pick::inputs(day, &flags.source, true)?;
    let input = flags.solvers.part.map_or(&inputs[0], |part| pick::for_part(&inputs, part)[0]);
    let json = Json::open_if(flags.json)?;
    let budget = TIME_PER_DAY / groups.len() as u32;
    let (mut rows, mut faults) = (Vec::new(), Faults::default());
    for mut parts in groups {
        // One ordinary run shows which parts fail. For a slow solver, it is also the only sample.
        let mut first: Sample = [0; 3];
        parts.retain(|solver| {
            let run = solver.solve(input);
            if run.answer.is_ok() {
                (first[0], first[usize::from(solver.part)]) =
                    (nanos(run.generator), nanos(run.runner));
            }
            solver.mark(input, &run, &mut faults);
            run.answer.is_ok()
        });
        let Some(&subject) = parts.first() else { continue };
        let samples = if first.iter().sum::<u64>() > nanos(budget) {
            Ok(vec![first])
        } else {
            silently(|| {
                input.with_settings(|| {
                    catch_panic(|| measure(&parts, input, budget))
                        .unwrap_or_else(|panic| Err(panic.describe(subject.on(input))))
                })
            })?
        };
        match samples {
            Ok(samples) => rows.push(summarise(day, &parts, input, &samples)),
            Err(message) => faults.report(&message),
        }
    }
    input.remark(flags.solvers.part);
    match json {
        Some(json) => rows.iter().try_for_each(|row| json.write(row))?,
        None => Benchmark::print(&rows),
    }
    faults.into_result()
}

fn measure(parts: &[&Solver], input: &Input, budget: Duration) -> Result<Vec<Sample>, String> {
    let timed: Vec<(u8, Generate)> =
        parts.iter().map(|solver| (solver.part, solver.generate)).collect();
    stopwatch::measure(&timed, &input.text, budget)
        .map_err(|error| input.explain(parts[0], &*error))
}

fn summarise(day: &Day, parts: &[&Solver], input: &Input, samples: &[Sample]) -> Benchmark {
    let timing = |figures: &[usize]| {
        let (min_ns, median_ns) = stopwatch::min_and_median(samples, figures);
        Timing { min_ns, median_ns }
    };
    let part =
        |part: u8| parts.iter().any(|solver| solver.part == part).then(|| timing(&[part.into()]));
    let total = timing(&[0, 1, 2]);
    Benchmark {
        year: day.puzzle.year,
        day: day.puzzle.day,
        solver: parts[0].label().to_owned(),
        input: input.name.clone(),
        runs: samples.len(),
        generator: timing(&[0]),
        part1: part(1),
        part2: part(2),
        total_min_ns: total.min_ns,
        total_median_ns: total.median_ns,
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}
