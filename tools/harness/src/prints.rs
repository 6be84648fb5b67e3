//! Keeps a solver's prints back while it is quick. A slow one may be asking a question, or may hang
//! after a thread's panic, so its prints are shown.

use std::io::{self, PipeReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(3);
const GLANCE: Duration = Duration::from_millis(100);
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

    /// Runs a program to its end. It never waits for the terminal, since its time may be published.
    pub fn hear(&mut self, mut program: Command) -> io::Result<ExitStatus> {
        let ((pipe, writer), (is_open, closing)) = (io::pipe()?, mpsc::channel::<()>());
        let mut child = program.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(program);
        let (heard, began) = (Arc::<Mutex<Vec<u8>>>::default(), Instant::now());
        let (reader, store) = (pipe.try_clone()?, Arc::clone(&heard));
        thread::spawn(move || {
            drain(reader, &store);
            drop(is_open);
        });
        loop {
            let has_ended = child.try_wait()?.is_some();
            let is_closed = closing.recv_timeout(GLANCE) == Err(RecvTimeoutError::Disconnected);
            let is_slow = began.elapsed() > PATIENCE;
            if is_slow || has_ended || is_closed {
                let bytes =
                    std::mem::take(&mut *heard.lock().unwrap_or_else(PoisonError::into_inner));
                self.take(bytes, is_slow);
            }
            if is_closed {
                break;
            } else if has_ended {
                // It has left a child behind, which Unix would kill at its next print if no one read that.
                let mut cat = Command::new("cat");
                cat.stdin(pipe).stdout(Stdio::null()).stderr(Stdio::null());
                let _ = cfg!(unix).then(|| cat.spawn());
                break;
            }
        }
        if self.last_byte.is_some_and(|last| last != b'\n') {
            self.take(b"\n".into(), false);
        }
        child.wait()
    }

    fn take(&mut self, mut bytes: Vec<u8>, is_slow: bool) {
        self.last_byte = bytes.last().copied().or(self.last_byte);
        self.held.append(&mut bytes);
        if is_slow && !std::mem::replace(&mut self.is_live, true) {
            self.held.drain(..last_screenful(&self.held));
        }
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

fn drain(mut pipe: PipeReader, heard: &Mutex<Vec<u8>>) {
    let mut buffer = [0; 1 << 16];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        let mut heard = heard.lock().unwrap_or_else(PoisonError::into_inner);
        heard.extend_from_slice(&buffer[..length]);
        if heard.len() > 2 * KEPT {
            *heard = heard.split_off(KEPT);
        }
    }
}

/// Where the last screenful starts.
fn last_screenful(bytes: &[u8]) -> usize {
    let earliest = bytes.len().saturating_sub(SCREEN.1);
    let mut line_starts = (earliest..bytes.len()).filter(|&at| bytes[at] == b'\n').map(|at| at + 1);
    line_starts.nth_back(SCREEN.0).unwrap_or(earliest)
}
