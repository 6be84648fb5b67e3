//! Shows that a long solve is still alive.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use base::output::LiveLine;

/// Does the work. Once that passes a second, a terminal shows the time so far.
pub fn with_elapsed_time<T>(subject: impl Display, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (subject, start) = (subject.to_string(), Instant::now());
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (mut line, mut pause) = (LiveLine::default(), Duration::from_secs(1));
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                line.show(format_args!(
                    "{subject}: working for {:.1} s",
                    start.elapsed().as_secs_f64()
                ));
                pause = Duration::from_millis(100);
            }
        });
        work()
    })
}
