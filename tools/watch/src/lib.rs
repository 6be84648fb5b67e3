//! `cargo aoc watch`: solves a day again at every save, and submits at a key.

mod keys;
mod run;
mod saves;

use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use cli::{Command, Read, Submit};
use launcher::{build, days};
use output::{note, report, usage};

use saves::Saves;

/// Whatever ends a run early, or the wait after one.
enum Event {
    /// A save, or the Enter key.
    Rerun,
    /// A command of the site client. It has the keyboard until the sender is dropped.
    Submit(Sender<()>),
    Read(Sender<()>),
    Quit,
}

pub fn main() -> ExitCode {
    output::finish(launcher::command().and_then(|command| match command {
        Command::Watch(flags) => watch(&flags),
        _ => Err(usage("this program is started by `cargo aoc watch`")),
    }))
}

fn watch(flags: &cli::Watch) -> Result<()> {
    let day = days::pick(flags.which)?;
    let puzzle = day.puzzle()?;
    let (sender, events) = mpsc::channel();
    let mut saves = Saves::watch(&day, puzzle, sender.clone())?;
    let keys = if keys::listen(sender) {
        ": s submits, r reads the puzzle, Enter runs again, q quits"
    } else {
        ""
    };
    let (which, part) = (days::naming(puzzle), flags.part);
    let site = |command: Command| build::tool("site")?.run(command).map(|()| None);
    let mut event = Event::Rerun;
    loop {
        let interruption = match event {
            Event::Quit => return Ok(()),
            Event::Rerun => {
                saves.settle();
                // One save can make several events, and this run covers them all.
                let key = events.try_iter().find(|event| !matches!(event, Event::Rerun));
                key.map_or_else(|| run::run(&day, puzzle, flags, &events), |key| Ok(Some(key)))
            }
            Event::Submit(_keyboard) => {
                let solver = flags.solver.clone();
                site(Command::Submit(Submit { which, part, solver, ..Submit::default() }))
            }
            Event::Read(_keyboard) => site(Command::Read(Read { which, part, ..Read::default() })),
        };
        event = match interruption.map_err(report) {
            Ok(Some(event)) => event,
            _ => {
                note(format_args!("Watching {puzzle}{keys}"));
                events.recv()?
            }
        };
    }
}
