//! Signals and job control. Windows has neither, and its Ctrl-C arrives as a key.

use anyhow::Result;

pub const HANG_UP: i32 = 1;
pub const INTERRUPT: i32 = 2;

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    Suspend,
    /// The program must clean up, and then die of the signal with this number.
    End(i32),
}

/// Ends as the signal would have ended us, which is what a shell or a script expects to see.
pub fn die_of(signal: i32) -> Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal)?;
    Err(output::Stop::Told(128 + signal as u8).into())
}

#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io::IsTerminal;
    use std::time::Duration;

    use nix::sys::signal::{Signal::SIGTSTP, killpg};
    use nix::unistd::{getpgrp, tcgetpgrp};
    use signal_hook::consts::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use super::{Result, Signal};

    /// Without a terminal, a hang-up is left alone, so that `nohup` works.
    pub fn listen(has_terminal: bool, tell: impl Fn(Signal) + Send + 'static) -> Result<()> {
        let numbers = [SIGINT, SIGQUIT, SIGTERM, consts::SIGTSTP]
            .into_iter()
            .chain(has_terminal.then_some(SIGHUP));
        let mut signals = signal_hook::iterator::Signals::new(numbers)?;
        if has_terminal {
            // We may get no SIGHUP when the terminal closes, and crossterm would then spin for ever.
            std::thread::spawn(|| {
                while std::io::stdin().is_terminal() {
                    std::thread::sleep(Duration::from_millis(250));
                }
                signal_hook::low_level::raise(SIGHUP)
            });
        }
        std::thread::spawn(move || {
            for number in signals.forever() {
                tell(if number == consts::SIGTSTP { Signal::Suspend } else { Signal::End(number) });
            }
        });
        Ok(())
    }

    /// A job that was started with `&` would be stopped if it touched the terminal's settings.
    pub fn is_in_foreground() -> bool {
        tcgetpgrp(std::io::stdin()).ok().is_none_or(|group| group == getpgrp())
    }

    /// A raw terminal passes Ctrl-Z on as a key, so we send the signal that it would have sent.
    pub fn ask_to_suspend() {
        let _ = killpg(getpgrp(), SIGTSTP);
    }

    /// Stops this process and its tasks, and returns once the shell resumes it.
    pub fn suspend() {
        judge::task::signal_all(consts::SIGSTOP);
        let _ = signal_hook::low_level::raise(consts::SIGSTOP);
        judge::task::signal_all(consts::SIGCONT);
    }
}

#[cfg(not(unix))]
pub use elsewhere::*;

#[cfg(not(unix))]
mod elsewhere {
    pub fn listen(_: bool, _: impl Fn(super::Signal)) -> super::Result<()> {
        Ok(())
    }

    pub fn is_in_foreground() -> bool {
        true
    }

    pub fn ask_to_suspend() {}

    pub fn suspend() {}
}
