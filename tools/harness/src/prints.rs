//! Keeps a solver's prints back while it is quick. A slow one may be asking a question, or may hang
//! after a thread's panic, so its prints are shown.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(3);
/// A screenful has no more lines and bytes than these.
const SCREEN: (usize, usize) = (24, 1 << 13);
/// Of a flood, at least this many of the last bytes are kept.
const KEPT: usize = 16 << 20;

pub struct Prints {
    /// What to call them, until that has been said.
    whose: Option<String>,
    held: Vec<u8>,
    pub are_there: bool,
}

impl Prints {
    pub fn new(whose: String) -> Self {
        Self { whose: Some(whose), held: Vec::new(), are_there: false }
    }

    /// Runs a program to its end. It may leave a child behind that keeps the pipe open.
    pub fn hear(&mut self, mut program: Command) -> io::Result<ExitStatus> {
        let ((mut pipe, writer), (sender, heard)) = (io::pipe()?, mpsc::sync_channel::<Vec<u8>>(4));
        let mut child = program.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(program);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let began = Instant::now();
        loop {
            match heard.recv_timeout(Duration::from_millis(100)) {
                Ok(bytes) => self.held.extend_from_slice(&bytes),
                Err(RecvTimeoutError::Timeout) if child.try_wait()?.is_none() => {}
                Err(_) => return child.wait(),
            }
            self.are_there |= !self.held.is_empty();
            if began.elapsed() > PATIENCE {
                self.pass_on(if self.whose.is_some() { last_screenful(&self.held) } else { 0 });
            } else if self.held.len() > 2 * KEPT {
                self.held = self.held.split_off(KEPT);
            }
        }
    }

    /// Shows those that have been kept back.
    pub fn show(mut self) {
        self.held.extend(self.held.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
        self.pass_on(0);
    }

    fn pass_on(&mut self, start: usize) {
        if let Some(whose) = self.whose.take_if(|_| self.are_there) {
            output::note(format_args!("── {whose} prints ──"));
        }
        let _ = io::stderr().write_all(String::from_utf8_lossy(&self.held[start..]).as_bytes());
        self.held.clear();
    }
}

/// Where it starts.
fn last_screenful(bytes: &[u8]) -> usize {
    let earliest = bytes.len().saturating_sub(SCREEN.1);
    let mut line_starts = (earliest..bytes.len()).filter(|&at| bytes[at] == b'\n').map(|at| at + 1);
    line_starts.nth_back(SCREEN.0).unwrap_or(earliest)
}
