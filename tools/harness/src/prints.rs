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

#[derive(Default)]
pub struct Prints {
    /// What to call them, until that has been said.
    whose: Option<String>,
    held: Vec<u8>,
    /// Whether they are now shown as they come.
    is_live: bool,
    pub last_byte: Option<u8>,
}

impl Prints {
    pub fn new(whose: String) -> Self {
        Self { whose: Some(whose), ..Self::default() }
    }

    /// Runs a program to its end.
    pub fn hear(&mut self, mut program: Command) -> io::Result<ExitStatus> {
        let ((mut pipe, writer), (sender, heard)) = (io::pipe()?, mpsc::sync_channel::<Vec<u8>>(1));
        let mut child = program.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(program);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        // It may leave a child that keeps the pipe open. So once it has ended, we take only what is on its way.
        let (began, mut turns_left) = (Instant::now(), 5);
        while turns_left > 0 {
            turns_left -= i32::from(child.try_wait()?.is_some());
            match heard.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Disconnected) => break,
                bytes => self.take(&bytes.unwrap_or_default(), began.elapsed() > PATIENCE),
            }
        }
        if self.last_byte.is_some_and(|last| last != b'\n') {
            self.take(b"\n", false);
        }
        child.wait()
    }

    fn take(&mut self, bytes: &[u8], is_slow: bool) {
        if is_slow && !std::mem::replace(&mut self.is_live, true) {
            self.held.drain(..last_screenful(&self.held));
        } else if self.held.len() > 2 * KEPT {
            self.held.drain(..KEPT);
        }
        self.held.extend_from_slice(bytes);
        self.last_byte = self.held.last().copied().or(self.last_byte);
        if self.is_live {
            self.show();
        }
    }

    /// Shows those that have been kept back. A character that has come only in part waits for its rest.
    pub fn show(&mut self) {
        if let Some(whose) = self.whose.take_if(|_| !self.held.is_empty()) {
            output::note(format_args!("── {whose} prints ──"));
        }
        let end =
            self.held.len() - self.held.utf8_chunks().last().map_or(0, |last| last.invalid().len());
        let _ = io::stderr().write_all(String::from_utf8_lossy(&self.held[..end]).as_bytes());
        self.held.drain(..end);
    }
}

/// Where it starts.
fn last_screenful(bytes: &[u8]) -> usize {
    let earliest = bytes.len().saturating_sub(SCREEN.1);
    let mut line_starts = (earliest..bytes.len()).filter(|&at| bytes[at] == b'\n').map(|at| at + 1);
    line_starts.nth_back(SCREEN.0).unwrap_or(earliest)
}
