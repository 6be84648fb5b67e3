//! Stops a run that would fill the memory. `watch` runs every save while the user looks elsewhere.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Error, anyhow};
use judge::{Desk, TICK, Ticket};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Tests lower this, to see a real run being stopped.
pub static MOST_MEMORY: AtomicU64 = AtomicU64::new(u64::MAX);

pub struct Gauge {
    /// Half of the machine's memory, or of its container's.
    limit: u64,
    last_look: Instant,
    /// The bytes that each run holds.
    pub held: BTreeMap<Ticket, u64>,
}

impl Gauge {
    pub fn new() -> Self {
        let mut system = System::new();
        system.refresh_memory();
        let limit = match system.total_memory() {
            0 => u64::MAX,
            total => system.cgroup_limits().map_or(total, |container| container.total_memory) / 2,
        };
        let limit = limit.min(MOST_MEMORY.load(Ordering::Relaxed));
        Self { limit, last_look: Instant::now(), held: BTreeMap::new() }
    }

    /// If the runs together have passed the limit, returns the largest, and why it must end.
    pub fn runaway(
        &mut self,
        processes: impl Iterator<Item = (Ticket, u32)>,
        desk: &Desk,
    ) -> Option<(Ticket, Error)> {
        if self.last_look.elapsed() < TICK / 2 {
            return None;
        }
        let (mut system, memory) =
            (System::new(), ProcessRefreshKind::nothing().with_memory().without_tasks());
        let held = |(ticket, id): (Ticket, u32)| {
            let id = desk.running(ticket).map(|_| Pid::from_u32(id))?;
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
            Some((ticket, system.process(id)?.memory()))
        };
        (self.held, self.last_look) = (processes.filter_map(held).collect(), Instant::now());
        let (&ticket, &bytes) = self.held.iter().max_by_key(|(_, bytes)| **bytes)?;
        let run = desk.running(ticket).filter(|_| self.held.values().sum::<u64>() >= self.limit)?;
        let why = anyhow!(
            "part {} on {} was stopped at {}, as `watch` lets your solver have only half of the memory. `cargo aoc` and `submit` have no such limit",
            run.key.part,
            run.name,
            gigabytes(bytes)
        );
        Some((ticket, why))
    }
}

pub const GIGABYTE: u64 = 1_000_000_000;

pub fn gigabytes(bytes: u64) -> String {
    format!("{:.1} GB", bytes as f64 / GIGABYTE as f64)
}

#[cfg(test)]
mod tests {
    use judge::{BuildState, Choices, Driver, Facts};
    use store::calendar::Puzzle;

    use super::*;

    #[test]
    fn a_run_is_stopped_once_its_process_holds_the_limit() {
        let mut facts = Facts::blank(Puzzle { year: 2022, day: 4 });
        facts.input.text = "input".into();
        let mut driver = Driver::new(facts, Choices::default());
        driver.built(BuildState::Ready, Default::default());
        let ticket =
            driver.turn((Instant::now(), 0), false, |_| unreachable!()).run.unwrap().ticket;
        let look = |limit| {
            let mut gauge = Gauge { limit, last_look: Instant::now() - TICK, ..Gauge::new() };
            gauge.runaway([(ticket, std::process::id())].into_iter(), driver.desk())
        };
        assert!(look(Gauge::new().limit).is_none());
        let (stopped, why) = look(100_000).unwrap();
        assert!(stopped == ticket && why.to_string().contains("`submit` have no such limit"));
    }
}
