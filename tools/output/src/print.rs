//! Printing that cannot panic, as `println!` does under `| head`.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

/// Writes a line to standard output, as it is.
pub fn say(line: impl Display) {
    say_to(io::stdout(), line);
}

/// Writes a line to a standard output that has been set aside.
pub fn say_to(mut stdout: impl Write, line: impl Display) {
    // If the reader has gone, we carry on, so that the exit status still tells how the work went.
    if let Err(error) = stdout.write_all(format!("{line}\n").as_bytes())
        && error.kind() != ErrorKind::BrokenPipe
    {
        note(format_args!("error: cannot write to standard output: {error}"));
        std::process::exit(1);
    }
}

/// Writes a line to standard error. Whatever it quotes stays text.
pub fn note(line: impl Display) {
    write_error(&format!("{}\n", printable(line)));
}

/// Reports a failure that is no reason to stop.
pub fn warn(problem: impl Display) {
    note(format_args!("warning: {problem:#}"));
}

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
}

pub fn note_in(colour: Colour, line: impl Display) {
    if has_colour(&io::stderr()) {
        write_error(&format!("\x1b[{}m{}\x1b[0m\n", colour as u8, printable(line)));
    } else {
        note(line);
    }
}

/// This is a single write, so that the text cannot land inside another thread's line.
fn write_error(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Whether this is a terminal that understands escape codes.
pub fn obeys_escapes(stream: &impl IsTerminal) -> bool {
    // A Windows console prints the codes as they are until it is told to obey them.
    #[cfg(windows)]
    for console in
        [winapi_util::console::Console::stdout(), winapi_util::console::Console::stderr()]
    {
        let _ = console.and_then(|mut console| console.set_virtual_terminal_processing(true));
    }
    stream.is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Whether this is such a terminal, and the user has not set `NO_COLOR`.
pub fn has_colour(stream: &impl IsTerminal) -> bool {
    obeys_escapes(stream) && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A control character other than a line end or a tab, or one that reverses the text.
pub fn is_obeyed(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out what a terminal would obey.
pub fn printable(text: impl Display) -> String {
    let spelling =
        |c: char| if is_obeyed(c) { c.escape_default().collect() } else { c.to_string() };
    text.to_string().chars().map(spelling).collect()
}

/// A line of standard error that is rewritten in place, and erased when dropped. It shows only on
/// a terminal.
#[derive(Default)]
pub struct LiveLine {
    showing: bool,
}

impl LiveLine {
    pub fn show(&mut self, line: impl Display) {
        if obeys_escapes(&io::stderr()) {
            self.showing = true;
            write_error(&format!("\r{}\x1b[K", printable(line)));
        }
    }
}

impl Drop for LiveLine {
    fn drop(&mut self) {
        if self.showing {
            write_error("\r\x1b[K");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_terminal_obeys_is_spelled_out() {
        assert_eq!(
            printable("é\\\t\n\x1b[2J\r\u{9b}\u{202e}"),
            "é\\\t\n\\u{1b}[2J\\r\\u{9b}\\u{202e}"
        );
    }
}
