//! Brings the processes into line with the judge's desk, and turns all that happens into events.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge::task::Task;
use judge::{BuildState, Choices, Desk, Role, Ticket};
use launcher::build::Purpose;
use launcher::days::Day;
use launcher::program::Program;
use launcher::snapshot::Snapshot;
use store::calendar::Puzzle;
use store::records::Run;

use crate::compile::{Compiled, compile};
use crate::keys::Key;
use crate::saves::Saves;
use crate::signals::{self, Signal};

/// While anything is under way, a loop over the events turns at least this often.
pub const TICK: Duration = Duration::from_millis(50);

pub enum Event {
    /// A file may have been saved.
    Look,
    Signal(Signal),
    /// A build has begun or ceased to wait for a lock.
    Waiting(Ticket, bool),
    Built(Ticket, Box<Compiled>),
    Ran(Ticket, Result<Vec<Run>>),
    // Only the board has the rest.
    Printed(Ticket, String),
    Keys(io::Result<(Vec<Key>, Instant)>),
    SiteBuilt(Box<Compiled>),
    SitePrinted(String),
    /// With the records that the site client wrote.
    SiteEnded(Result<()>, String),
}

pub struct Engine<'a> {
    pub day: &'a Day,
    flags: &'a cli::Watch,
    has_board: bool,
    pub saves: Saves,
    pub events: SyncSender<Event>,
    program: Option<Program>,
    tasks: BTreeMap<Ticket, Task>,
}

impl<'a> Engine<'a> {
    pub fn start(
        day: &'a Day,
        puzzle: Puzzle,
        flags: &'a cli::Watch,
        has_board: bool,
    ) -> Result<(Self, Desk, Receiver<Event>)> {
        // The channel is short, so a solver that prints without end waits for the terminal. It can then
        // neither fill the memory nor keep a key waiting.
        let (events, receiver) = mpsc::sync_channel(4);
        let (for_saves, for_signals) = (events.clone(), events.clone());
        signals::listen(has_board, move |signal| drop(for_signals.send(Event::Signal(signal))))?;
        let mut saves =
            Saves::follow(day, puzzle, flags.poll, move || drop(for_saves.send(Event::Look)))?;
        let choices = Choices { part: flags.part, ..Choices::default() };
        let desk = Desk::new(saves.read(&Snapshot::default()), choices);
        let engine =
            Self { day, flags, has_board, saves, events, program: None, tasks: BTreeMap::new() };
        Ok((engine, desk, receiver))
    }

    /// Stops the processes that the desk no longer wants, and starts those that it does.
    pub fn align(&mut self, desk: &mut Desk) {
        let build = desk.start_build(Instant::now());
        let run = desk.start_run(Instant::now());
        self.tasks.retain(|&ticket, _| desk.awaits(ticket));
        let events = self.events.clone();
        if let Some(ticket) = build {
            let (folder, build) = (self.day.folder(), self.flags.build);
            let task = Task::start(move |id| {
                let tell = |is_waiting: bool| drop(events.send(Event::Waiting(ticket, is_waiting)));
                let compiled = compile(id, folder, Purpose::Solve, build, &tell);
                let _ = events.send(Event::Built(ticket, Box::new(compiled)));
            });
            self.program = None;
            self.tasks.insert(ticket, task);
        } else if let (Some(running), Some(program)) = (run, self.program.clone()) {
            let (ticket, role, year) = (running.ticket, running.role, desk.facts.puzzle.year);
            let (solver, has_board) = (self.flags.solver.clone(), self.has_board);
            let task = Task::start(move |id| {
                let hear = |text: String| drop(events.send(Event::Printed(ticket, text)));
                let runs = running.carry_out(&program, year, solver, |mut process| {
                    if has_board {
                        return id.overhear(process, hear);
                    } else if role != Role::Input {
                        process.stdout(io::stderr());
                    }
                    id.run(process)
                });
                let _ = events.send(Event::Ran(ticket, runs));
            });
            self.tasks.insert(ticket, task);
        }
    }

    /// Takes the end of the build that the desk awaits. A file may have been saved meanwhile, so look next.
    pub fn built(&mut self, desk: &mut Desk, Compiled { built, log }: Compiled) {
        let state = match &built.program {
            Ok(_) => BuildState::Ready,
            Err(error) => BuildState::Failed(log.first_error().unwrap_or(format!("{error:#}"))),
        };
        desk.set_build(state, built.source);
        self.program = built.program.ok();
    }
}
