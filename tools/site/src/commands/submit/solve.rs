//! Builds a day for `submit`, and runs it until the judge wants no more.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use judge::task::Task;
use judge::{BuildState, Desk, Ticket, Trial};
use launcher::build::{self, Purpose};
use launcher::cargo::Plain;
use launcher::days::Day;
use output::{Faults, Stop, note};

const TICK: Duration = Duration::from_millis(50);

pub fn solve(desk: &mut Desk, day: &Day, solver: Option<&str>) -> Result<()> {
    let puzzle = desk.facts.puzzle;
    if let Some(fault) = desk.facts.faults.first() {
        bail!("nothing was sent: {fault}");
    }
    ensure!(
        !desk.facts.input.is_empty(),
        "only your own input is submitted, and there is no {}. `cargo aoc input {}` downloads it",
        desk.facts.input.name,
        puzzle.flags()
    );
    let built = build::folder(day.folder(), Purpose::Solve, cli::BuildFlags::default(), &mut Plain);
    let program = built.program?;
    desk.set_build(BuildState::Ready, built.source);
    let part = desk.judge().part;
    if desk.judge().examples(part).all(|trial| trial.expected().is_none()) {
        note(format_args!("note: {puzzle}: no example has an answer for part {part}"));
    }

    let ((sender, results), mut faults) = (mpsc::channel(), Faults::default());
    let mut tasks: BTreeMap<Ticket, Task> = BTreeMap::new();
    loop {
        if let Some(running) = desk.start_run(Instant::now()) {
            let (ticket, program, sender) = (running.ticket, program.clone(), sender.clone());
            let solver = solver.map(str::to_owned);
            let task = Task::start(move |id| {
                let runs = running.carry_out(&program, puzzle.year, solver, |mut process| {
                    process.stdout(io::stderr());
                    id.run(process)
                });
                let _ = sender.send((ticket, runs));
            });
            tasks.insert(ticket, task);
        }
        tasks.retain(|&ticket, _| desk.awaits(ticket));
        if !desk.is_busy() {
            return Ok(());
        }
        match results.recv_timeout(TICK).ok().or_else(|| desk.overdue(Instant::now())) {
            Some((_, Err(bad_usage))) if bad_usage.is::<Stop>() => return Err(bad_usage),
            Some((ticket, runs)) => {
                for Trial { on, ran, .. } in desk.finish(ticket, runs) {
                    let runs = ran.iter().flat_map(|ran| &ran.runs);
                    runs.for_each(|run| run.mark(&on.name, &on.answers, &mut faults));
                }
            }
            None => {}
        }
    }
}
