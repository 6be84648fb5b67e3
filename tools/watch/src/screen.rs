//! Keeps the board under the output, on the terminal's ordinary screen.
//!
//! Between draws, the cursor rests where the output ended, and the board is on the rows below it. So
//! output simply goes on from there, and the terminal wraps and scrolls it as it always does.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveDown, MoveTo, MoveUp, RestorePosition, SavePosition, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{execute, queue};

use crate::board::{Line, Tone};

/// While a terminal takes in a write, the board is missing from it. So after each write it gets a rest
/// of at least this long, even from a solver that floods it.
const LEAST_REST: Duration = Duration::from_millis(12);

pub struct Screen {
    pub has_colour: bool,
    /// The output that has come since the last draw.
    pending: Vec<u8>,
    is_mid_line: bool,
    drawn: Vec<Line>,
    is_open: bool,
    rests_until: Instant,
}

impl Screen {
    pub fn new() -> io::Result<Self> {
        let has_colour = output::has_colour(&io::stdout());
        let mut screen = Self {
            has_colour,
            pending: Vec::new(),
            is_mid_line: false,
            drawn: Vec::new(),
            is_open: false,
            rests_until: Instant::now(),
        };
        screen.open().map(|()| screen)
    }

    pub fn open(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.is_open = true;
        // An old Windows console cannot mark a paste. `keys` then knows one by its speed.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        execute!(io::stdout(), Hide)
    }

    /// Gives the terminal back. The board stays as ordinary output, without its line of keys.
    pub fn close(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.end_line();
            for line in self.drawn.clone().split_last().map_or(&[][..], |(_, rest)| rest) {
                self.print(&format!("{}\n", self.styled(line)));
            }
            let _ = self.draw(Vec::new);
            let _ = execute!(io::stdout(), Show, DisableBracketedPaste);
            let _ = terminal::disable_raw_mode();
        }
    }

    /// The columns, and the rows that the board may have. The cursor needs one more above those.
    pub fn size() -> (usize, usize) {
        let known = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = known.unwrap_or((80, 24));
        (columns.into(), usize::from(rows) - 1)
    }

    pub fn print(&mut self, text: &str) {
        // A raw terminal does not go back to the first column by itself.
        for line in text.split_inclusive('\n') {
            self.pending.extend_from_slice(line.as_bytes());
            self.is_mid_line = !line.ends_with('\n');
            if !self.is_mid_line {
                self.pending.push(b'\r');
            }
        }
    }

    pub fn print_heading(&mut self, name: &str) {
        self.end_line();
        let heading = self.styled(&vec![(Tone::Quiet, format!("── {name} ──"))]);
        self.print(&format!("{heading}\n"));
    }

    /// How long the next draw should wait.
    pub fn rest(&self) -> Duration {
        self.rests_until.saturating_duration_since(Instant::now())
    }

    pub fn end_line(&mut self) {
        if self.is_mid_line {
            self.print("\n");
        }
    }

    pub fn has_backlog(&self) -> bool {
        self.pending.len() > 1 << 13
    }

    /// Scrolls the output so far out of view, where the terminal's scrollback keeps it.
    pub fn clear(&mut self) {
        self.end_line();
        self.pending.extend(b"\x1b[0m".iter().chain(&b"\n".repeat(Self::size().1)));
        let _ = queue!(self.pending, MoveTo(0, 0));
    }

    /// Writes the pending output and then the board, all at once so that nothing flickers.
    /// The board of a day with thousands of examples is slow to lay out, so that earns a rest too.
    pub fn draw(&mut self, lay_out: impl FnOnce() -> Vec<Line>) -> io::Result<()> {
        let (start, lines) = (Instant::now(), lay_out());
        if self.pending.is_empty() && lines == self.drawn {
            self.rests_until = Instant::now() + (8 * start.elapsed()).min(20 * LEAST_REST);
            return Ok(());
        }
        let mut bytes: Vec<u8> = Vec::new();
        queue!(bytes, BeginSynchronizedUpdate)?;
        if !self.drawn.is_empty() {
            // Erasing from the top left corner would make some terminals copy the board into their
            // scrollback, so we erase from the row below the cursor.
            queue!(bytes, SavePosition, MoveDown(1))?;
            bytes.push(b'\r');
            queue!(bytes, Clear(ClearType::FromCursorDown), RestorePosition)?;
        }
        bytes.append(&mut self.pending);
        if !lines.is_empty() {
            // These line feeds make room for the board. They keep the cursor's column.
            bytes.extend(LINE_FEED.repeat(lines.len()));
            queue!(bytes, MoveUp(lines.len() as u16), SavePosition)?;
            lines.iter().try_for_each(|line| write!(bytes, "\r\n{}", self.styled(line)))?;
            queue!(bytes, RestorePosition)?;
        }
        queue!(bytes, EndSynchronizedUpdate)?;
        self.drawn = lines;
        // Standard error is the same terminal. Standard output would split the write at its last line.
        io::stderr().write_all(&bytes)?;
        self.rests_until =
            Instant::now() + (4 * start.elapsed()).clamp(LEAST_REST, 20 * LEAST_REST);
        Ok(())
    }

    fn styled(&self, line: &Line) -> String {
        let piece = |(tone, text): &(Tone, String)| {
            let code = match tone {
                Tone::Plain => "0",
                Tone::Quiet => "0;2",
                Tone::Good => "0;32",
                Tone::Bad => "0;31",
                Tone::Star => "0;33",
                Tone::New => "0;1;36",
            };
            if self.has_colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.clone() }
        };
        line.iter().map(piece).collect()
    }
}

/// On Windows a newline also returns to the first column, and this code does not.
const LINE_FEED: &[u8] = if cfg!(windows) { b"\x1bD" } else { b"\n" };

impl Drop for Screen {
    fn drop(&mut self) {
        self.close();
    }
}
