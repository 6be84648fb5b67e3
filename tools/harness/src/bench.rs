//! Times the generator and each part, from text in memory.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use aoc_runner::Runner;
use records::{Benchmark, Row, Timing};

use crate::guard::catch_panic;
use crate::input::Input;
use crate::printing::{Json, silently};
use crate::solver::{Faults, Solver};
use crate::{Day, pick};

/// Shared among the day's solvers. The first tenth of it warms up.
const TIME_PER_DAY: Duration = Duration::from_millis(900);
/// Keeps the samples of a very quick day small.
const MOST_RUNS: usize = 100_000;

/// The nanoseconds of the generator, part 1 and part 2 in one run.
type Sample = [u64; 3];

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
        // An ordinary run weeds out the parts that fail, and is all that a slow solver gets.
        let mut first: Sample = [0; 3];
        parts.retain(|solver| {
            let outcome = solver.solve(input);
            if outcome.answer.is_ok() {
                (first[0], first[usize::from(solver.part)]) =
                    (nanos(outcome.generator), nanos(outcome.runner));
            }
            outcome.answer.inspect_err(|message| faults.report(message)).is_ok()
        });
        let Some(&subject) = parts.first() else { continue };
        let samples = if first.iter().sum::<u64>() > nanos(budget) {
            Ok(vec![first])
        } else {
            silently(|| {
                input.with_settings(|| {
                    catch_panic(subject, || measure(&parts, input, budget)).flatten()
                })
            })?
        };
        match samples {
            Ok(samples) => rows.push(summarise(day, &parts, input, &samples)),
            Err(message) => faults.report(&message),
        }
    }
    input.remark();
    match json {
        Some(json) => rows.iter().try_for_each(|row| json.write(row))?,
        None => Benchmark::print(&rows),
    }
    faults.into_result()
}

fn measure(parts: &[&Solver], input: &Input, budget: Duration) -> Result<Vec<Sample>, String> {
    let generate = |solver: &Solver| {
        (solver.generate)(black_box(input.text.clone()))
            .map_err(|error| input.explain(&input.name, &*error))
    };
    let runners: Vec<Box<dyn Runner>> =
        parts.iter().map(|solver| generate(solver)).collect::<Result<_, _>>()?;
    let (mut samples, start) = (Vec::new(), Instant::now());
    loop {
        let mut sample: Sample = [0; 3];
        let mut clock = Instant::now();
        let mut lap = || {
            let now = Instant::now();
            nanos(now - std::mem::replace(&mut clock, now))
        };
        black_box(generate(parts[0])?);
        sample[0] = lap();
        for (solver, runner) in parts.iter().zip(&runners) {
            black_box(runner.try_run().map_err(|error| format!("{solver}: {error}"))?);
            sample[usize::from(solver.part)] = lap();
        }
        if clock - start > budget / 10 {
            samples.push(sample);
        }
        if clock - start > budget || samples.len() == MOST_RUNS {
            return Ok(samples);
        }
    }
}

fn summarise(day: &Day, parts: &[&Solver], input: &Input, samples: &[Sample]) -> Benchmark {
    let timing = |pick: &dyn Fn(&Sample) -> u64| {
        let mut times: Vec<u64> = samples.iter().map(pick).collect();
        times.sort_unstable();
        Timing { min_ns: times[0], median_ns: times[times.len() / 2] }
    };
    let part = |part: u8| {
        parts
            .iter()
            .any(|solver| solver.part == part)
            .then(|| timing(&|sample| sample[usize::from(part)]))
    };
    let total = timing(&|sample| sample.iter().sum());
    Benchmark {
        year: day.puzzle.year,
        day: day.puzzle.day,
        solver: parts[0].label().to_owned(),
        input: input.name.clone(),
        runs: samples.len(),
        generator: timing(&|sample| sample[0]),
        part1: part(1),
        part2: part(2),
        total_min_ns: total.min_ns,
        total_median_ns: total.median_ns,
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}
