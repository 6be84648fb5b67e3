//! Runs a user's code: on a deep stack, with its panics caught, and with signs of life.

use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use output::{note, span};

/// Enough for recursion a million deep. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("solver".to_owned()).stack_size(STACK_BYTES);
        let thread =
            thread.spawn_scoped(scope, work).context("cannot reserve the solver's stack")?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Does the work, and tells a terminal after 1, 2, 4, 8… seconds that it is still going. Each
/// note is a whole line, because a line rewritten in place would garble what the solver prints.
pub fn with_elapsed_time<T>(subject: impl Display, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let subject = subject.to_string();
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut seconds = 0;
            while finished.recv_timeout(Duration::from_secs(seconds.max(1)))
                == Err(RecvTimeoutError::Timeout)
            {
                seconds += seconds.max(1);
                note(format_args!("{subject}: working for {}", span(seconds)));
            }
        });
        work()
    })
}

pub struct Panic {
    /// The file, line and column. It is the user's own line, wherever that can be found.
    pub place: Option<String>,
    message: String,
}

impl Panic {
    fn new(place: Option<String>, payload: &(dyn Any + Send)) -> Self {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        Self { place, message: text.unwrap_or("no message").to_owned() }
    }

    pub fn describe(&self, subject: impl Display) -> String {
        let place = self.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        format!("{subject} failed with a panic{place}: {}", self.message)
    }
}

/// The first panic on any thread since `catch_panic` last looked.
static FIRST_PANIC: Mutex<Option<Panic>> = Mutex::new(None);

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a day's code. A panic on another thread fails it too: the code may have gone on without
/// that thread's share of the work, and so have returned a wrong answer.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    IS_CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(false);
    let first = FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner).take();
    first.map_or_else(|| result.map_err(|payload| Panic::new(None, &*payload)), Err)
}

/// Keeps each panic for `catch_panic` to report. One on another thread is also printed at once,
/// because the solver may now wait for that thread for ever.
pub fn watch_panics(folder: &'static str) {
    let usual = panic::take_hook();
    let wants_backtrace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    panic::set_hook(Box::new(move |info| {
        // The lock is taken first, as finding the user's line is slow and the solver may be ending.
        let mut first = FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
        first.get_or_insert_with(|| {
            let own_line =
                info.location().filter(|place| !is_users(place)).and_then(|_| own_line(folder));
            Panic::new(own_line.or(info.location().map(Location::to_string)), info.payload())
        });
        if !IS_CATCHING.get() || wants_backtrace {
            usual(info);
        }
    }));
}

/// The workspace's files have relative paths, and libraries' do not.
fn is_users(place: &Location<'_>) -> bool {
    let file = std::path::Path::new(place.file());
    !file.has_root() && !file.starts_with("common") && !file.starts_with("library")
}

/// The day's innermost line on the stack, for a panic inside a library, such as in `sum()`.
fn own_line(folder: &str) -> Option<String> {
    let frames = format!("{:#}", Backtrace::force_capture()).replace('\\', "/");
    let start = frames.find(&format!("/{folder}/src/"))? + 1;
    frames[start..].lines().next().map(str::to_owned)
}
