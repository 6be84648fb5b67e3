//! Sends nothing before a puzzle unlocks.

use std::thread::sleep;
use std::time::Duration;

use base::Failure;
use base::output::{LiveLine, note};
use base::puzzle::{Puzzle, now};

/// Allows for a clock that runs a little fast.
const GRACE_SECONDS: u64 = 2;

/// Returns once the puzzle is unlocked, which without `wait` must be now.
pub fn ensure(puzzle: Puzzle, wait: bool) -> Result<(), Failure> {
    let Some(left) = puzzle.unlocks_at().checked_sub(now()).filter(|&left| left > 0) else {
        return Ok(());
    };
    let message = format!("{puzzle} unlocks in {}", span(left));
    if !wait {
        return Err(Failure::error(format_args!(
            "{message}. `input` and `read` can count down with --wait"
        )));
    }
    note(message);
    let mut line = LiveLine::default();
    count_down(puzzle.unlocks_at() + GRACE_SECONDS, now, |left| {
        line.show(format_args!("waiting {}", span(left)));
        sleep(Duration::from_millis(250));
    });
    Ok(())
}

/// Reads the clock anew each time, because the machine may have slept.
fn count_down(until: u64, mut clock: impl FnMut() -> u64, mut tick: impl FnMut(u64)) {
    while let left @ 1.. = until.saturating_sub(clock()) {
        tick(left);
    }
}

/// A time such as `4m 12s`.
pub fn span(seconds: u64) -> String {
    let parts = [
        (seconds / 86_400, 'd'),
        (seconds / 3600 % 24, 'h'),
        (seconds / 60 % 60, 'm'),
        (seconds % 60, 's'),
    ];
    let parts = parts.iter().skip_while(|&&(amount, unit)| amount == 0 && unit != 's');
    parts.map(|(amount, unit)| format!("{amount}{unit}")).collect::<Vec<String>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_countdown_follows_the_clock() {
        let (mut times, mut shown) = ([10, 11, 95, 200].into_iter(), Vec::new());
        count_down(100, || times.next().unwrap(), |left| shown.push(span(left)));
        assert_eq!(shown, ["1m 30s", "1m 29s", "5s"]);
        assert_eq!(span(90_000), "1d 1h 0m 0s");
    }
}
