//! The hidden prompt. It takes in all the lines of a paste, because the shell would show any that
//! were left, and would keep them in its history.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;
use output::{Stop, note};

/// How long more of a paste is waited for after a line end, if the text will do and if it will not.
const PAUSES: (Duration, Duration) = (Duration::from_millis(200), Duration::from_millis(1500));

/// Reads up to a line end that nothing follows.
pub fn hidden(question: &str, will_do: impl Fn(&str) -> bool) -> Result<String> {
    terminal::enable_raw_mode()?;
    let _ = io::stderr().write_all(question.as_bytes());
    let text = read(will_do);
    terminal::disable_raw_mode()?;
    note("");
    text
}

fn read(will_do: impl Fn(&str) -> bool) -> Result<String> {
    // Crossterm never returns once the terminal has closed, so it reads on a thread of its own.
    let ((sender, events), mut text) = (mpsc::sync_channel(0), String::new());
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    loop {
        // A stray key may follow the line end.
        let is_enough = text.rsplit_once('\n').is_some_and(|(lines, _)| will_do(lines));
        let pause = if is_enough { PAUSES.0 } else { PAUSES.1 };
        let Ok(event) = events.recv_timeout(pause) else {
            ensure!(io::stdin().is_terminal(), "the terminal has closed");
            if is_enough || text.ends_with('\n') {
                return Ok(text);
            }
            continue;
        };
        let event = event?;
        text += &event.as_paste_event().unwrap_or_default().replace('\r', "\n");
        let Some(key) = event.as_key_press_event() else { continue };
        match (key.code, key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL) {
            (KeyCode::Char('c' | 'C'), true) => return Err(Stop::Told(130).into()),
            (KeyCode::Enter, _) | (KeyCode::Char('j' | 'd'), true) => text.push('\n'),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(text.pop()),
            (KeyCode::Char('u' | 'w'), true) => text.clear(),
            (KeyCode::Tab, _) => text.push('\t'),
            (KeyCode::Char(letter), false) => text.push(letter),
            _ => {}
        }
    }
}
