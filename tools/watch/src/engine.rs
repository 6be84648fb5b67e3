//! Turns all that happens into events, for the board and for the log.

use std::io;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge::compile::Compiled;
use judge::{Choices, Driver, FrontEnd, Machine, Report, Ticket};
use launcher::days::Day;
use store::calendar::Puzzle;

use crate::keys::Key;
use crate::memory::Gauge;
use crate::saves::{GLANCING, Saves};
use crate::signals::{self, Signal};

pub enum Event {
    /// A file may have been saved.
    Look,
    Signal(Signal),
    Report(Ticket, Report),
    // Only the board has the rest.
    Keys(io::Result<(Vec<Key>, Instant)>),
    SiteBuilt(Box<Compiled>),
    SitePrinted(String),
    /// With the records that the site client wrote.
    SiteEnded(Result<()>, String),
}

pub struct Engine<'a> {
    pub day: &'a Day,
    pub machine: Machine,
    pub saves: Saves,
    pub gauge: Gauge,
    pub events: SyncSender<Event>,
    pub inbox: Receiver<Event>,
    next_glance: Instant,
}

impl<'a> Engine<'a> {
    pub fn start(
        day: &'a Day,
        puzzle: Puzzle,
        flags: &cli::Watch,
        front_end: FrontEnd,
    ) -> Result<(Self, Driver)> {
        // The channel is short, so a solver that prints without end waits for the terminal. It can then
        // neither fill the memory nor keep a key waiting.
        let (events, inbox) = mpsc::sync_channel(4);
        let [for_signals, for_reports] = [(); 2].map(|()| events.clone());
        let has_keys = front_end == FrontEnd::Board;
        signals::listen(has_keys, move |signal| drop(for_signals.send(Event::Signal(signal))))?;
        let (saves, facts) = Saves::follow(day, puzzle)?;
        let mut machine = Machine::new(Some(day), front_end, move |ticket, report| {
            drop(for_reports.send(Event::Report(ticket, report)))
        });
        machine.build_flags = flags.build;
        let (part, solver) = (flags.part, flags.solver.clone());
        let choices = Choices { part, solver, has_no_keys: !has_keys, ..Choices::default() };
        let (gauge, next_glance) = (Gauge::new(), Instant::now());
        let engine = Self { day, machine, saves, gauge, events, inbox, next_glance };
        Ok((engine, Driver::new(facts, choices)))
    }

    /// Waits for an event, but no longer than `patience`, and glances at the files meanwhile.
    pub fn wait(&mut self, driver: &Driver, patience: Duration) -> Option<Event> {
        let began = Instant::now();
        loop {
            if self.next_glance <= Instant::now() {
                self.next_glance = Instant::now() + GLANCING;
                if self.saves.glance(&driver.desk().facts.source) {
                    return Some(Event::Look);
                }
            }
            let rest =
                patience.checked_sub(began.elapsed())?.min(self.next_glance - Instant::now());
            if let Ok(event) = self.inbox.recv_timeout(rest) {
                return Some(event);
            }
        }
    }

    /// The end of a run that holds too much memory. Once the driver has that, the run is killed.
    pub fn runaway(&mut self, driver: &Driver) -> Option<Event> {
        let (ticket, why) = self.gauge.runaway(self.machine.processes(), driver.desk())?;
        Some(Event::Report(ticket, Report::Ran(Err(why))))
    }
}
