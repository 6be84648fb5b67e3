//! Times the generator and each part, from text in memory.

use std::time::{Duration, Instant};

use anyhow::Result;
use output::{Faults, note};
use stopwatch::{Generate, Sample};
use store::inputs;
use store::records::{Benchmark, Row, Run, Timed, Timing};
use store::workspace::shown;

use crate::guard::catch_panic;
use crate::input::Input;
use crate::printing::{Json, silently};
use crate::solver::Solver;
use crate::{Solution, apart, pick};

/// The day's solvers share this time between them.
const TIME_PER_DAY: Duration = Duration::from_millis(900);

pub fn bench(day: &Solution, flags: &cli::Bench) -> Result<()> {
    if flags.open {
        note(
            "note: there is no criterion report to open, as bench does its own timing. --json has the figures",
        );
    }
    let groups = pick::solvers(day, &flags.solvers)?;
    let inputs = pick::inputs(day, &flags.source, true)?;
    let asked = flags.solvers.part.map_or(1..=2, |part| part..=part);
    let Some(input) = asked.clone().find_map(|part| pick::for_part(&inputs, part).first().copied())
    else {
        return Ok(());
    };
    let json = Json::open_if(flags.json)?;
    let budget = TIME_PER_DAY / groups.len() as u32;
    let (mut rows, mut faults) = (Vec::<Benchmark>::new(), Faults::default());
    let is_own = inputs::own(day.puzzle).is_some_and(|own| shown(&own) == input.name);
    let (mut failed_parts, mut is_wrong) = (Vec::<u8>::new(), false);
    for mut parts in groups {
        parts.retain(|solver| !input.answers.is_dropped(solver.part));
        // One ordinary run shows which parts fail.
        let mut runs: Vec<Run> = Vec::new();
        parts.retain(|solver| {
            let (run, mut prints) = apart::solve_quietly(solver, input);
            // A line for each right answer would bury the table of all the days.
            let fails = run.grade(&input.answers).is_failure();
            failed_parts.extend(fails.then_some(solver.part));
            is_wrong |= fails && run.answer.is_ok();
            if prints.last_byte.is_some() && run.answer.is_ok() {
                note(format_args!(
                    "note: {} prints something, and its time includes that",
                    solver.on(input)
                ));
            }
            if fails && !flags.is_for_report {
                prints.show();
            }
            if !flags.days.all || fails {
                run.mark(&input.name, &input.answers, &mut faults);
            }
            let is_answered = run.answer.is_ok();
            runs.extend(is_answered.then_some(run));
            is_answered
        });
        if !parts.is_empty() {
            let first = sample(&parts, &runs);
            match silently(|| samples(&parts, input, first, budget, flags.state.as_deref()))? {
                Ok((samples, reason)) => {
                    if let Some(reason) = reason {
                        note(format_args!(
                            "note: {} is timed in fresh processes, as {reason}",
                            day.puzzle
                        ));
                    }
                    rows.push(summarise(day, &parts, input, &samples));
                }
                Err(message) => faults.report(&message),
            }
        }
    }
    let mut asked = asked.filter(|&part| part == 1 || day.puzzle.has_part2());
    let is_timed = |part: u8| rows.iter().any(|row| row.parts()[usize::from(part) - 1].is_some());
    let is_whole = is_own && failed_parts.is_empty() && asked.all(is_timed);
    rows.iter_mut().for_each(|row| (row.is_whole, row.is_wrong) = (is_whole, is_wrong));
    input.remark(flags.solvers.part);
    match json {
        Some(json) if flags.is_for_report => json.write(&Timed { rows, failed_parts })?,
        Some(json) => rows.iter().try_for_each(|row| json.write(row))?,
        None => Benchmark::print(&rows),
    }
    faults.into_result()
}

/// Repeats the parts in this process, unless a memo would make the repeats time only its lookup. Then
/// it times fresh processes, and returns the reason too.
fn samples(
    parts: &[&Solver],
    input: &Input,
    first: Sample,
    budget: Duration,
    state: Option<&str>,
) -> Result<(Vec<Sample>, Option<String>), String> {
    if first.iter().sum::<u64>() > nanos(budget) {
        return Ok((vec![first], None));
    } else if let Some(file) = state {
        let fresh = fresh(parts, input, first, budget, |_| false)?.unwrap_or_default();
        return Ok((fresh, Some(format!("{file} has state that outlives a call"))));
    }
    let (repeats, _) = input.with_settings(|| {
        catch_panic(|| repeat(parts, input, budget))
            .unwrap_or_else(|panic| Err(panic.describe(parts[0].on(input))))
    });
    let repeats = repeats?;
    // A memo may also lie in a library, or in a `RefCell` that the generator returns.
    let usual = [0, 1, 2].map(|figure| stopwatch::min_and_median(&repeats, &[figure]).1);
    let is_as_quick = |fresh: &[Sample]| {
        (0..3).all(|figure| fresh.iter().any(|run| !is_far_slower(run[figure], usual[figure])))
    };
    Ok(match fresh(parts, input, first, budget, is_as_quick)? {
        Some(fresh) => (fresh, Some("its repeats are far quicker than its first run".to_owned())),
        None => (repeats, None),
    })
}

/// Times fresh processes until the budget is spent. Returns `None` as soon as they are `needless`.
fn fresh(
    parts: &[&Solver],
    input: &Input,
    first: Sample,
    budget: Duration,
    needless: impl Fn(&[Sample]) -> bool,
) -> Result<Option<Vec<Sample>>, String> {
    let (mut fresh, start) = (vec![first], Instant::now());
    while !needless(&fresh) {
        if fresh.len() > 1 && start.elapsed() > budget {
            return Ok(Some(fresh));
        }
        let runs: Vec<Run> = parts.iter().map(|solver| apart::solve(solver, input)).collect();
        runs.iter().try_for_each(|run| run.answer.clone().map(drop))?;
        fresh.push(sample(parts, &runs));
    }
    Ok(None)
}

/// Cold caches make any first run slower. They can multiply a tiny time, but add little to a long one.
fn is_far_slower(first_ns: u64, usual_ns: u64) -> bool {
    first_ns > (20 * usual_ns + 300_000).min(2 * usual_ns + 5_000_000)
}

/// How many of the parts' generators count. One that the parts share counts once.
fn generators(parts: &[&Solver]) -> usize {
    if parts.iter().any(|solver| solver.has_own_generator) { parts.len() } else { 1 }
}

fn sample(parts: &[&Solver], runs: &[Run]) -> Sample {
    let mut sample: Sample = [0; 3];
    sample[0] = runs[..generators(parts)].iter().map(|run| nanos(run.generator)).sum();
    for (solver, run) in parts.iter().zip(runs) {
        sample[usize::from(solver.part)] = nanos(run.runner);
    }
    sample
}

fn repeat(parts: &[&Solver], input: &Input, budget: Duration) -> Result<Vec<Sample>, String> {
    let timed: Vec<(u8, Generate)> =
        parts.iter().map(|solver| (solver.part, solver.generate)).collect();
    let counted: Vec<Generate> = timed[..generators(parts)].iter().map(|part| part.1).collect();
    stopwatch::measure(&counted, &timed, &input.text, budget)
        .map_err(|error| input.explain(parts[0], &*error))
}

fn summarise(day: &Solution, parts: &[&Solver], input: &Input, samples: &[Sample]) -> Benchmark {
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
        is_whole: false,
        is_wrong: false,
    }
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}
