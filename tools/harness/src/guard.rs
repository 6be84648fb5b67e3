//! Runs a user's code: on a deep stack, with its panics caught, and with signs of life.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use output::{note, span};

/// Enough for recursion a million deep. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

pub fn on_deep_stack(work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("solver".to_owned()).stack_size(STACK_BYTES);
        let thread =
            thread.spawn_scoped(scope, work).context("cannot reserve the solver's stack")?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Does the work, and tells a terminal after 1, 2, 4, 8… seconds that it is still going. These are
/// whole lines, as one rewritten in place would garble what the solver prints.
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

thread_local! {
    /// While `catch_panic` runs, where the hook leaves the place of a panic.
    static CAUGHT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs a day's code, and turns a panic into a message about `subject`.
pub fn catch_panic<T>(subject: impl Display, work: impl FnOnce() -> T) -> Result<T, String> {
    CAUGHT.set(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let place = CAUGHT.take().unwrap_or_default();
    result.map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        format!("{subject} failed with a panic{place}: {}", text.unwrap_or("no message"))
    })
}

/// Leaves it to `catch_panic` to report the panics that it catches, unless a backtrace is asked for.
pub fn watch_panics(folder: &'static str) {
    let usual = panic::take_hook();
    let wants_backtrace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    panic::set_hook(Box::new(move |info| {
        let own_line =
            info.location().filter(|place| !is_users(place)).and_then(|_| own_line(folder));
        let is_caught = CAUGHT.take().is_some();
        if !is_caught || wants_backtrace {
            usual(info);
        }
        if is_caught {
            let place = own_line.or(info.location().map(Location::to_string));
            CAUGHT.set(Some(place.map(|place| format!(" at {place}")).unwrap_or_default()));
        } else if let Some(place) = own_line {
            note(format_args!("note: that was called from {place}"));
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
