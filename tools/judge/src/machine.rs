//! Starts and stops the real builds and runs that the driver asks for.

use std::collections::BTreeMap;
use std::io;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::Result;
use launcher::build::{self, Purpose};
use launcher::cargo::Plain;
use launcher::days::Day;
use launcher::program::Program;
use output::Stop;
use store::calendar::now;
use store::job::Job;
use store::records::Run;

use crate::compile::{Compiled, Log, compile};
use crate::task::Task;
use crate::{BuildState, Desk, Driver, Facts, Offer, Role, RunKey, Running, Ticket, Trial};

/// While the desk is busy, a front end takes a turn at least this often.
pub const TICK: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Board,
    PipedWatch,
    Submit,
}

/// What a process has to tell. It counts only if the desk still awaits its ticket.
pub enum Report {
    /// A build has begun or ceased to wait for a lock.
    Waiting(bool),
    Built(Box<Compiled>),
    /// Only the board hears prints. Elsewhere they go straight to the user.
    Printed(String),
    Ran(Result<Vec<Run>>),
}

pub struct Machine {
    /// A typed answer needs none.
    day: Option<Day>,
    front_end: FrontEnd,
    pub build_flags: cli::BuildFlags,
    report: Arc<dyn Fn(Ticket, Report) + Send + Sync>,
    program: Option<Program>,
    tasks: BTreeMap<Ticket, Task>,
}

impl Machine {
    /// `report` is called from other threads.
    pub fn new(
        day: Option<&Day>,
        front_end: FrontEnd,
        report: impl Fn(Ticket, Report) + Send + Sync + 'static,
    ) -> Self {
        Self {
            day: day.cloned(),
            front_end,
            build_flags: cli::BuildFlags::default(),
            report: Arc::new(report),
            program: None,
            tasks: BTreeMap::new(),
        }
    }

    /// Brings the processes into line with the driver. Returns the offer to post now, if there is one.
    pub fn turn(&mut self, driver: &mut Driver, can_post: bool) -> Option<Offer> {
        let puzzle = driver.desk().facts.puzzle;
        let work = driver.turn((Instant::now(), now()), can_post, |source| {
            Facts::read(puzzle, self.day.as_ref(), source)
        });
        self.tasks.retain(|&ticket, _| driver.desk().awaits(ticket));
        if let (Some(ticket), Some(day)) = (work.build, &self.day) {
            self.program = None;
            self.tasks.insert(ticket, self.build(ticket, day));
        } else if let (Some(running), Some(program)) = (work.run, self.program.clone()) {
            self.tasks.insert(running.ticket, self.run(running, program, driver.desk()));
        }
        work.post
    }

    /// For a front end that has no other events to wait for. Takes turns until nothing runs, or until
    /// there is an offer to post. `reports` must get what this machine reports.
    pub fn run_out(
        &mut self,
        driver: &mut Driver,
        reports: &Receiver<(Ticket, Report)>,
        mut show: impl FnMut(Trial<'_>),
    ) -> Result<Option<Offer>> {
        loop {
            let offer = self.turn(driver, true);
            if offer.is_some() || driver.is_at_rest() {
                return Ok(offer);
            }
            match reports.recv_timeout(TICK) {
                Ok((_, Report::Built(compiled))) => {
                    self.built(driver, &compiled);
                    compiled.built.program?;
                }
                Ok((_, Report::Ran(Err(bad_usage)))) if bad_usage.is::<Stop>() => {
                    return Err(bad_usage);
                }
                Ok((ticket, Report::Ran(runs))) => {
                    driver.ran(ticket, runs).into_iter().for_each(&mut show)
                }
                _ => {}
            }
        }
    }

    pub fn processes(&self) -> impl Iterator<Item = (Ticket, u32)> {
        self.tasks.iter().filter_map(|(&ticket, task)| Some((ticket, task.process()?)))
    }

    /// Takes the end of the build that the desk awaits.
    pub fn built(&mut self, driver: &mut Driver, Compiled { built, log }: &Compiled) {
        let state = match &built.program {
            Ok(_) => BuildState::Ready,
            Err(error) => BuildState::Failed(log.first_error().unwrap_or(format!("{error:#}"))),
        };
        driver.built(state, built.source.clone());
        self.program = built.program.as_ref().ok().cloned();
    }

    fn build(&self, ticket: Ticket, day: &Day) -> Task {
        let (folder, flags, front_end) = (day.folder(), self.build_flags, self.front_end);
        let report = Arc::clone(&self.report);
        Task::start(move |id| {
            let compiled = if front_end == FrontEnd::Submit {
                // Nothing calls this build off, so cargo may show its own progress.
                let built = build::folder(folder, Purpose::Solve, flags, &mut Plain);
                Compiled { built, log: Log::default() }
            } else {
                let tell = |waits: bool| report(ticket, Report::Waiting(waits));
                compile(id, folder, Purpose::Solve, flags, &tell)
            };
            report(ticket, Report::Built(Box::new(compiled)));
        })
    }

    fn run(&self, running: Running, program: Program, desk: &Desk) -> Task {
        let Running { ticket, key: RunKey { part, text, settings, .. }, role, name, .. } = running;
        let (year, solver) = (desk.facts.puzzle.year, desk.choices.solver.clone());
        let job = Job { year, part, solver, name, settings };
        let (front_end, report) = (self.front_end, Arc::clone(&self.report));
        Task::start(move |id| {
            let start = |mut process: Command| {
                if role.is_check() {
                    process.stdout(Stdio::null()).stderr(Stdio::null());
                } else if front_end == FrontEnd::Board {
                    return id.overhear(process, |text| report(ticket, Report::Printed(text)));
                } else if front_end == FrontEnd::Submit || role != Role::Input {
                    process.stdout(io::stderr());
                }
                id.run(process)
            };
            report(ticket, Report::Ran(job.send(&text, program.bare(), start)));
        })
    }
}
