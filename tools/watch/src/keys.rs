//! Reads the keyboard, and tells key presses from pasted text.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};

/// Keys that follow each other this closely were not typed one by one.
const BURST: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Char(char),
    /// Text that the terminal has marked as pasted.
    Paste(String),
    Enter,
    Escape,
    Up,
    Down,
    Backspace,
    EraseLine,
    Interrupt,
    Suspend,
    Other,
}

/// Calls `tell` with each group of keys and the time when it began. After a change of the window's
/// size, the group is empty.
pub fn listen(tell: impl Fn(io::Result<(Vec<Key>, Instant)>) + Send + 'static) {
    std::thread::spawn(move || {
        loop {
            let burst = next_burst();
            let has_failed = burst.is_err();
            tell(burst);
            if has_failed {
                break;
            }
        }
    });
}

fn next_burst() -> io::Result<(Vec<Key>, Instant)> {
    let (mut events, began) = (vec![event::read()?], Instant::now());
    while event::poll(BURST)? {
        events.push(event::read()?);
    }
    Ok((events.iter().filter_map(key).collect(), began))
}

/// Windows reports a key's release too, which does not count.
fn key(event: &Event) -> Option<Key> {
    if let Event::Paste(text) = event {
        return Some(Key::Paste(text.clone()));
    }
    let key = event.as_key_press_event()?;
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let (code, modifiers) = match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        // With Caps Lock on, Windows gives a capital.
        (KeyCode::Char(letter), KeyModifiers::CONTROL) => {
            (KeyCode::Char(letter.to_ascii_lowercase()), KeyModifiers::CONTROL)
        }
        // Windows gives AltGr as Ctrl and Alt. It never types a plain letter, digit or space.
        (KeyCode::Char(sign), held)
            if held == alt_gr && !sign.is_ascii_alphanumeric() && sign != ' ' =>
        {
            (key.code, KeyModifiers::NONE)
        }
        other => other,
    };
    Some(match (code, modifiers) {
        (KeyCode::Char('c'), KeyModifiers::CONTROL) => Key::Interrupt,
        (KeyCode::Char('z'), KeyModifiers::CONTROL) => Key::Suspend,
        (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Key::Enter,
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), KeyModifiers::CONTROL) => Key::Backspace,
        (KeyCode::Char('u'), KeyModifiers::CONTROL) => Key::EraseLine,
        (KeyCode::Esc, _) => Key::Escape,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        (KeyCode::Char(letter), KeyModifiers::NONE) => Key::Char(letter),
        _ => Key::Other,
    })
}

/// Not every terminal marks a paste, so a burst that looks like text is dropped. A slow link also
/// delivers real presses in a burst, and those are kept as long as they are all `harmless`.
pub fn typed(mut burst: Vec<Key>, harmless: &str) -> Vec<Key> {
    burst.retain(|key| !matches!(key, Key::Paste(_)));
    let is_harmless = |key: &Key| match key {
        Key::Char(letter) => harmless.contains(*letter),
        key => *key != Key::Other,
    };
    if burst.iter().all(|key| *key == Key::Char('s'))
        || matches!(burst[..], [Key::Char('y' | 'Y'), Key::Enter])
    {
        burst.truncate(1);
    } else if burst.len() > 1 && !burst.iter().all(is_harmless) {
        burst.retain(|key| matches!(key, Key::Interrupt | Key::Suspend));
    }
    burst
}

#[cfg(test)]
mod tests {
    use super::*;

    fn burst(text: &str) -> Vec<Key> {
        typed(
            text.chars().filter_map(|c| key(&Event::Key(KeyCode::Char(c).into()))).collect(),
            "re12q",
        )
    }

    #[test]
    fn caps_lock_and_alt_gr_are_taken_as_windows_gives_them() {
        let held =
            |c, modifiers| key(&Event::Key(event::KeyEvent::new(KeyCode::Char(c), modifiers)));
        assert_eq!(held('C', KeyModifiers::CONTROL), Some(Key::Interrupt));
        let with_alt_gr = |c| held(c, KeyModifiers::CONTROL | KeyModifiers::ALT).unwrap();
        assert_eq!(['@', 'ą', 's'].map(with_alt_gr), [Key::Char('@'), Key::Char('ą'), Key::Other]);
    }

    #[test]
    fn text_is_no_key_but_quick_presses_are() {
        for text in ["let sum = 0;", "res", "sy", "yes", "quit"] {
            assert_eq!(burst(text), [], "{text}");
        }
        assert_eq!(burst("sss"), [Key::Char('s')]);
        assert_eq!(burst("e2"), [Key::Char('e'), Key::Char('2')]);
        assert_eq!(typed(vec![Key::Paste("s".to_owned())], ""), []);
    }
}
