//! Has the site client post an answer or print the puzzle, while the board goes on.

use std::io;

use anyhow::Result;
use cli::{Command, Read, Submit, Window};
use launcher::build::Purpose;
use launcher::days;
use launcher::program::Program;
use output::{Stop, printable};
use store::calendar::now;
use store::workspace::root;

use super::{Event, Session};
use crate::board::{Posting, Tone};
use crate::compile::Compiled;
use crate::screen::Screen;
use crate::task::{Id, Task, relay};

/// How often an answer is sent again when the site says that it came too soon.
const MOST_RETRIES: u32 = 2;

#[derive(Default)]
pub struct Site {
    building: Option<Task>,
    program: Option<Program>,
    running: Option<Task>,
    pub wants_puzzle: bool,
    pub retries: u32,
    /// When the site's wait ended, as far as we knew at the last post.
    old_wait_until: u64,
}

impl Site {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn is(&self, id: Id) -> bool {
        self.running.as_ref().is_some_and(|task| task.0 == id)
    }
}

impl Session<'_> {
    pub(super) fn is_posting(&self) -> bool {
        matches!(self.board.posting, Some(Posting::Sent(_)))
    }

    /// Builds the site client when it is first needed, and runs it for whatever is due.
    pub(super) fn attend_to_site(&mut self) {
        let is_waiting = matches!(self.board.posting, Some(Posting::Waiting(_)));
        if self.site.is_running() || !is_waiting && !self.site.wants_puzzle {
            return;
        }
        let Some(program) = self.site.program.clone() else {
            if self.site.building.is_none() {
                let task = self.start_build(
                    root().join("tools/site"),
                    Purpose::Tool,
                    cli::Build::default(),
                );
                (self.site.building, self.board.builds_site) = (Some(task), true);
            }
            return;
        };
        if is_waiting && self.board.wait(now()) == 0 {
            self.look();
        }
        let which = days::naming(self.board.puzzle);
        let window =
            Some(Window { width: Screen::size().0 as u16, has_colour: self.screen.has_colour });
        if let Some(offer) = self.board.send(now()) {
            self.site.old_wait_until = self.board.disk.guesses.wait_until;
            let failed = self
                .board
                .disk
                .examples
                .iter()
                .filter(|example| self.board.fails(offer.part, example));
            let failed_examples = failed.map(|example| example.label.clone()).collect();
            let (part, answer) = (Some(offer.part), offer.answer.or(Some("0".to_owned())));
            self.run_site(
                program,
                Command::Submit(Submit {
                    which,
                    part,
                    answer,
                    force: true,
                    failed_examples,
                    window,
                    ..Submit::default()
                }),
            );
        } else if std::mem::take(&mut self.site.wants_puzzle) {
            let part =
                self.board.only_part.filter(|&part| part == 1 || self.board.disk.shows_part2);
            self.run_site(program, Command::Read(Read { which, part, window, ..Read::default() }));
        }
    }

    pub(super) fn site_built(&mut self, id: Id, Compiled { program, log }: Compiled) {
        if self.site.building.take_if(|task| task.0 == id).is_none() {
            return;
        }
        self.board.builds_site = false;
        match program {
            Ok(program) => self.site.program = Some(program),
            Err(error) => {
                self.screen
                    .print(format!("{}error: {}\n", log.whole(), printable(error)).as_bytes());
                self.site.wants_puzzle = false;
                self.board.call_off();
            }
        }
    }

    fn run_site(&mut self, program: Program, command: Command) {
        self.screen.end_line();
        self.is_reading = true;
        let events = self.events.clone();
        self.site.running = Some(Task::start(move |id| {
            let run = || {
                // Both outputs share one pipe, so that they keep their order.
                let (mut process, (pipe, writer)) = (program.process(command)?, io::pipe()?);
                process.stdout(writer.try_clone()?).stderr(writer);
                std::thread::scope(|scope| {
                    scope.spawn(|| {
                        relay(pipe, |bytes| drop(events.send(Event::Printed(id, bytes))))
                    });
                    program.outcome(id.run(process))
                })
            };
            let _ = events.send(Event::SiteEnded(run()));
        }));
    }

    pub(super) fn site_ended(&mut self, result: Result<()>) {
        self.look();
        self.site.running = None;
        if let Some(error) = result.as_ref().err().filter(|error| !error.is::<Stop>()) {
            self.screen
                .print(format!("error: {}\n", printable(format_args!("{error:#}"))).as_bytes());
        }
        let Some(Posting::Sent(offer)) =
            self.board.posting.take_if(|posting| matches!(posting, Posting::Sent(_)))
        else {
            return;
        };
        // A wrong answer is no longer on offer. If this one still is, and there is a new wait, the
        // site did not judge it.
        let was_too_soon = offer.answer.is_some()
            && self.board.offer().as_ref() == Some(&offer)
            && self.board.disk.guesses.wait_until > self.site.old_wait_until;
        if result.is_ok() {
            self.board.verdict = Some((Tone::Star, format!("★ The site has accepted {offer}")));
        } else if was_too_soon && self.site.retries < MOST_RETRIES && self.leaving.is_none() {
            self.site.retries += 1;
            self.board.posting = Some(Posting::Waiting(offer));
        } else {
            self.board.verdict =
                Some((Tone::Bad, format!("The site did not accept {offer}: see above")));
        }
    }
}
