//! Counts down, so that nothing is sent too early.

use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};
use output::{LiveLine, note, span};
use store::calendar::{Puzzle, now};

/// Allows for a clock that runs a little fast.
const GRACE_SECONDS: u64 = 2;

/// Returns once the puzzle is unlocked, which without `wait` must be now.
pub fn for_unlock(puzzle: Puzzle, wait: bool) -> Result<()> {
    if let left @ 1.. = puzzle.unlocks_at().saturating_sub(now()) {
        ensure!(
            wait,
            "it unlocks in {}. `input` and `read` can count down with --wait",
            span(left)
        );
        note(format_args!("{puzzle} unlocks in {}", span(left)));
        until(puzzle, puzzle.unlocks_at() + GRACE_SECONDS);
    }
    Ok(())
}

pub fn until(puzzle: Puzzle, time: u64) {
    let mut line = LiveLine::default();
    count_down(time, now, |left| {
        line.show(format_args!("{puzzle}: waiting {}", span(left)));
        sleep(Duration::from_millis(250));
    });
}

/// Reads the clock anew each time, because the machine may have slept.
fn count_down(until: u64, mut clock: impl FnMut() -> u64, mut tick: impl FnMut(u64)) {
    while let left @ 1.. = until.saturating_sub(clock()) {
        tick(left);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_countdown_follows_the_clock() {
        let (mut times, mut shown) = ([10, 11, 95, 200].into_iter(), Vec::new());
        count_down(100, || times.next().unwrap(), |left| shown.push(left));
        assert_eq!(shown, [90, 89, 5]);
    }
}
