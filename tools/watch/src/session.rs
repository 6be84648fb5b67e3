//! `watch` on a terminal. One loop takes each event, changes the board, brings the processes into
//! line with it, and draws it.

mod site;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use judge::{FrontEnd, Report, Stage, TICK, Ticket};
use launcher::days::Day;
use launcher::manifest::Toml;
use output::printable;
use store::calendar::{Puzzle, now};
use store::text;

use crate::board::{Board, Request, messages};
use crate::engine::{Engine, Event};
use crate::keys::{self, Key};
use crate::screen::Screen;
use crate::signals::{self, Signal};
use site::Site;

struct Session<'a> {
    engine: Engine<'a>,
    board: Board,
    screen: Screen,
    site: Site,
    /// The run whose heading was printed last.
    speaker: Option<Ticket>,
    /// The messages on this screen. Both parts refuse a bad input in the same words.
    told: BTreeSet<String>,
    /// While the puzzle or a verdict is in view, the solver's prints would push it away.
    is_reading: bool,
    /// Once the user wants to leave: the signal that asked for that, if it was not `q`.
    leaving: Option<Option<i32>>,
    /// The user has asked twice, so we do not wait for the site's verdict.
    is_impatient: bool,
}

/// Goes on until the user quits. Returns the signal that ended it, if one did.
pub fn watch(day: &Day, puzzle: Puzzle, flags: &cli::Watch) -> Result<Option<i32>> {
    let (engine, driver) = Engine::start(day, puzzle, flags, FrontEnd::Board)?;
    let for_keys = engine.events.clone();
    let mut session = Session {
        engine,
        board: Board::new(driver),
        screen: Screen::new().context("cannot use the terminal")?,
        site: Site::default(),
        speaker: None,
        told: BTreeSet::new(),
        is_reading: false,
        leaving: None,
        is_impatient: false,
    };
    keys::listen(move |keys| drop(for_keys.send(Event::Keys(keys))));
    // The first run keeps the screen, because `start` has just printed the puzzle there.
    session.begin_screen();
    session.run()
}

impl Session<'_> {
    fn run(&mut self) -> Result<Option<i32>> {
        loop {
            // The clock is read first. If a wait ends during this turn, there is then one more turn.
            let is_counting_down = self.board.desk().facts.wait(now()) > 0;
            if let Some(end) = self.engine.runaway(&self.board.driver) {
                self.handle(end)?;
            }
            let offer = self.engine.machine.turn(&mut self.board.driver, self.site.is_free());
            self.attend_to_site(offer);
            if std::mem::take(&mut self.board.wants_clear) {
                self.screen.clear();
                self.begin_screen();
            }
            let rest = self.screen.rest();
            if rest.is_zero() || self.screen.has_backlog() || self.leaving.is_some() {
                std::thread::sleep(rest);
                // If the terminal has closed, a post's verdict is still waited for.
                if self.draw().is_err() {
                    self.leave(Some(signals::HANG_UP));
                }
            }
            // A post that is on its way is waited for, so that its verdict is not lost.
            let waits = self.board.driver.stage() == Some(Stage::Sent) && !self.is_impatient;
            if let Some(signal) = self.leaving.filter(|_| !waits) {
                return Ok(signal);
            }
            let patience = match rest {
                Duration::ZERO if is_counting_down || self.board.desk().is_busy() => TICK,
                Duration::ZERO => Duration::MAX,
                rest => rest,
            };
            let mut next = self.engine.wait(&self.board.driver, patience);
            while let Some(event) = next.take() {
                let is_print = matches!(event, Event::Report(_, Report::Printed(_)));
                self.handle(event)?;
                if is_print && !self.screen.has_backlog() && !self.is_reading {
                    next = self.engine.inbox.try_recv().ok();
                }
            }
        }
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Look => self.look(),
            Event::Keys(keys) => {
                let (keys, began) = keys.context("cannot read the keyboard")?;
                self.board.sift(keys).into_iter().for_each(|key| self.press(key, began));
            }
            Event::Signal(Signal::End(signal)) => self.leave(Some(signal)),
            Event::Signal(Signal::Suspend) => {
                self.screen.close();
                signals::suspend();
                self.screen.open()?;
            }
            Event::Report(ticket, report) if self.board.desk().awaits(ticket) => {
                self.take(ticket, report)
            }
            Event::Report(..) => {}
            Event::SiteBuilt(compiled) => self.site_built(*compiled),
            Event::SitePrinted(text) => self.screen.print(&text),
            Event::SiteEnded(outcome, records) => self.site_ended(outcome, &records),
        }
        Ok(())
    }

    fn take(&mut self, ticket: Ticket, report: Report) {
        match report {
            Report::Waiting(waits) => self.board.status.waits_for_lock = waits,
            Report::Built(compiled) => {
                self.screen.print(&compiled.log.brief(Screen::size().1.saturating_sub(6)));
                self.engine.machine.built(&mut self.board.driver, &compiled);
                self.look();
            }
            Report::Printed(text) => self.overhear(ticket, &text),
            Report::Ran(runs) => {
                let messages: Vec<String> =
                    self.board.driver.ran(ticket, runs).iter().flat_map(messages).collect();
                messages.into_iter().for_each(|message| self.tell(message));
            }
        }
    }

    fn look(&mut self) {
        if let Some(facts) = self.engine.saves.look(&self.board.desk().facts) {
            self.board.see(facts, self.site.is_running());
        }
    }

    fn press(&mut self, key: Key, at: Instant) {
        let request = match key {
            Key::Interrupt => return self.leave(Some(signals::INTERRUPT)),
            Key::Suspend => return signals::ask_to_suspend(),
            key if self.leaving.is_some() && key != Key::Char('q') => return,
            key => self.board.press(key, at),
        };
        match request {
            Some(Request::Quit) => self.leave(None),
            Some(Request::Stop) => {
                // What the solver wrote before it was killed is no save, and must not start it again.
                self.engine.machine.turn(&mut self.board.driver, false);
                self.look();
                self.board.driver.stop();
            }
            Some(Request::ReadPuzzle) => self.site.wants_puzzle = true,
            Some(Request::ReadFiles) => self.look(),
            Some(Request::Edit(change, part)) => {
                let outcome = change.apply(&self.engine.day.name, part);
                self.look();
                self.board.status.edit_problem = outcome.err().map(|error| format!("{error:#}"));
            }
            None => {}
        }
    }

    fn leave(&mut self, signal: Option<i32>) {
        // One closed terminal may bring several hang-ups.
        self.is_impatient |=
            self.leaving.replace(signal).is_some() && signal != Some(signals::HANG_UP);
        self.board.driver.stop();
    }

    fn begin_screen(&mut self) {
        (self.is_reading, self.speaker, self.board.status.hides_prints) = (false, None, false);
        self.board.status.title = title(self.engine.day).unwrap_or(self.engine.day.name.clone());
        self.board.status.shipped = self.engine.day.word_if_shipped();
        self.told.clear();
        for fault in self.board.desk().facts.faults.clone() {
            self.tell(format!("error: {fault}"));
        }
    }

    /// Shows what a solver has printed, under a heading that says which run it comes from.
    fn overhear(&mut self, ticket: Ticket, text: &str) {
        let running = self.board.desk().running(ticket);
        let Some(running) = running.filter(|_| !text.is_empty()) else { return };
        if self.is_reading {
            self.board.status.hides_prints = true;
            return;
        } else if self.speaker.replace(ticket) != Some(ticket) {
            self.screen.print_heading(&format!("part {}, {}", running.key.part, running.label));
        }
        self.screen.print(text);
    }

    fn tell(&mut self, message: String) {
        if self.is_reading {
            self.board.status.hides_prints = true;
        } else if self.told.insert(message.clone()) {
            self.screen.end_line();
            self.screen.print(&format!("{}\n", printable(&message)));
        }
    }

    fn draw(&mut self) -> Result<()> {
        let (width, height) = Screen::size();
        self.board.status.builds_site = self.site.is_building();
        self.board.status.memory = self.engine.gauge.held.clone();
        Ok(self.screen.draw(|| self.board.draw(width, height, Instant::now(), now()))?)
    }
}

/// A day's description is "Advent of Code 2022, day 4: Camp Cleanup".
fn title(day: &Day) -> Option<String> {
    let manifest = text::read_file(&day.folder().join("Cargo.toml")).ok()?;
    let description = Toml::parse(&manifest)?.string("package.description")?;
    Some(description.split_once(": ")?.1.to_owned())
}
