//! Turns key presses into events.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender};

use console::{Key, Term};

use crate::Event;

/// Starts listening if there is a terminal, and says whether there is.
pub fn listen(events: Sender<Event>) -> bool {
    let has_terminal = io::stdin().is_terminal() && io::stderr().is_terminal();
    if has_terminal {
        std::thread::spawn(move || {
            // The terminal is raw only while a key is awaited, so it is left as it was found.
            while let Ok(key) = Term::stderr().read_key() {
                let (keyboard, returned) = mpsc::channel();
                let event = match key {
                    Key::Char('s') => Event::Submit(keyboard),
                    Key::Char('r') => Event::Read(keyboard),
                    Key::Char('q') => break,
                    other => {
                        drop(keyboard);
                        if other == Key::Enter { Event::Rerun } else { continue }
                    }
                };
                let _ = events.send(event);
                let _ = returned.recv();
            }
            events.send(Event::Quit)
        });
    }
    has_terminal
}
