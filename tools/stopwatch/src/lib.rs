//! The timing loop of `bench`. It has a crate of its own so that it is optimised, which the rest of
//! the harness is not. This crate is internal.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use aoc_runner::{ArcStr, Runner};

/// Keeps the samples of a very quick day small.
const MOST_RUNS: usize = 100_000;

pub type Generated = Result<Box<dyn Runner>, Box<dyn Error>>;
/// One of the `Factory`'s functions. It runs the generator, and its `Runner` runs the solver.
pub type Generate = fn(ArcStr) -> Generated;
/// The nanoseconds of the generators, part 1 and part 2 in one run.
pub type Sample = [u64; 3];

/// Runs the generators and the parts until the budget is spent. Its first tenth warms up.
pub fn measure(
    generators: &[Generate],
    parts: &[(u8, Generate)],
    text: &ArcStr,
    budget: Duration,
) -> Result<Vec<Sample>, Box<dyn Error>> {
    let runners: Vec<Box<dyn Runner>> =
        parts.iter().map(|(_, generate)| generate(text.clone())).collect::<Result<_, _>>()?;
    let (mut samples, start) = (Vec::new(), Instant::now());
    loop {
        let mut sample: Sample = [0; 3];
        let mut clock = Instant::now();
        let mut lap = || {
            let now = Instant::now();
            (now - std::mem::replace(&mut clock, now)).as_nanos() as u64
        };
        for generate in generators {
            black_box(generate(black_box(text.clone()))?);
        }
        sample[0] = lap();
        for (&(part, _), runner) in parts.iter().zip(&runners) {
            black_box(runner.try_run()?);
            sample[usize::from(part)] = lap();
        }
        if clock - start > budget / 10 {
            samples.push(sample);
        }
        if clock - start > budget || samples.len() == MOST_RUNS {
            return Ok(samples);
        }
    }
}

/// The least and the median of one figure of the samples, or of the sum of several.
pub fn min_and_median(samples: &[Sample], figures: &[usize]) -> (u64, u64) {
    let mut times: Vec<u64> =
        samples.iter().map(|sample| figures.iter().map(|&figure| sample[figure]).sum()).collect();
    times.sort_unstable();
    (times[0], times[times.len() / 2])
}
