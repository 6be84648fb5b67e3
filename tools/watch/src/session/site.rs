//! Has the site client post an answer, print the puzzle or list its examples, while the board goes on.

use anyhow::Result;
use cli::{Command, Example, Read, Window};
use judge::compile::{Compiled, compile};
use judge::rows::Listed;
use judge::task::Task;
use judge::{Offer, Posted};
use launcher::build::Purpose;
use launcher::days;
use launcher::program::Program;
use output::{Stop, printable};
use store::workspace::root;

use super::Session;
use crate::engine::Event;
use crate::screen::Screen;

#[derive(Default)]
pub struct Site {
    /// This builds the program, or else runs it.
    task: Option<Task>,
    program: Option<Program>,
    pub wants_puzzle: bool,
    /// The part whose rows it has been asked for.
    listing: Option<u8>,
}

impl Site {
    pub fn is_building(&self) -> bool {
        self.task.is_some() && self.program.is_none()
    }

    pub fn is_free(&self) -> bool {
        self.task.is_none() && self.program.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some() && self.program.is_some()
    }
}

impl Session<'_> {
    /// Builds the site client when it is first needed, and runs it for whatever is due.
    pub(super) fn attend_to_site(&mut self, offer: Option<Offer>) {
        let is_needed = self.board.driver.post().is_some()
            || self.site.wants_puzzle
            || self.board.wants_rows().is_some();
        if self.site.task.is_some() || !is_needed {
            return;
        }
        let events = self.engine.events.clone();
        let Some(program) = self.site.program.clone() else {
            self.site.task = Some(Task::start(move |id| {
                let (folder, build) = (root().join("tools/site"), cli::BuildFlags::default());
                let compiled = compile(id, folder, Purpose::Tool, build, &|_| ());
                let _ = events.send(Event::SiteBuilt(Box::new(compiled)));
            }));
            return;
        };
        let Some(command) = self.next_order(offer) else { return };
        self.screen.end_line();
        self.is_reading |= self.site.listing.is_none();
        self.site.task = Some(Task::start(move |id| {
            let mut records = String::new();
            let outcome = program.process(Some(command)).and_then(|process| {
                let hear = |text: String| drop(events.send(Event::SitePrinted(text)));
                let (status, stdout) = id.capture(process, hear)?;
                records = stdout;
                program.outcome(Ok(status))
            });
            let _ = events.send(Event::SiteEnded(outcome, records));
        }));
    }

    fn next_order(&mut self, offer: Option<Offer>) -> Option<Command> {
        let puzzle = self.board.desk().facts.puzzle;
        let window =
            Some(Window { width: Screen::size().0 as u16, has_colour: self.screen.has_colour });
        if let Some(offer) = offer {
            return Some(Command::Post(offer.order(&self.board.desk().facts, window)));
        }
        let (desk, which) = (self.board.desk(), days::naming(puzzle));
        if let part @ Some(_) = self.board.wants_rows() {
            self.site.listing = part;
            return Some(Command::Example(Example {
                which,
                part,
                json: true,
                ..Example::default()
            }));
        }
        let part =
            desk.choices.part.filter(|&part| part <= desk.facts.verdicts().part_in_hand(None));
        std::mem::take(&mut self.site.wants_puzzle)
            .then(|| Command::Read(Read { which, part, window, ..Read::default() }))
    }

    pub(super) fn site_built(&mut self, Compiled { built, log }: Compiled) {
        self.site.task = None;
        match built.program {
            Ok(program) => self.site.program = Some(program),
            Err(error) => {
                self.screen.print(&format!("{}error: {}\n", log.whole(), printable(error)));
                self.site.wants_puzzle = false;
                self.board.driver.call_off();
                self.board
                    .wants_rows()
                    .into_iter()
                    .for_each(|part| self.board.take_rows(part, Vec::new()));
            }
        }
    }

    pub(super) fn site_ended(&mut self, outcome: Result<()>, records: &str) {
        self.look();
        self.site.task = None;
        if let Some(error) = outcome.err().filter(|error| !error.is::<Stop>()) {
            self.screen.print(&format!("error: {}\n", printable(format_args!("{error:#}"))));
        }
        if let Some(part) = self.site.listing.take() {
            let on_page = |row: &str| serde_json::from_str::<Listed>(row).ok()?.on_page;
            return self.board.take_rows(part, records.lines().filter_map(on_page).collect());
        }
        self.board.driver.hear(serde_json::from_str(records).unwrap_or(Posted::NoVerdict));
        if self.leaving.is_some() {
            self.board.driver.call_off();
        }
    }
}
