//! Keeps requests apart, across runs of the program too.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use store::files;

const GAP: Duration = Duration::from_secs(1);

pub fn wait_for_turn() {
    // With nowhere to note the time, assume that a request has just gone.
    if take_turn().is_err() {
        sleep(GAP);
    }
}

fn take_turn() -> Result<()> {
    let path =
        crate::folders().context("there is no home folder")?.cache_dir().join("last-request");
    let _turn = files::lock(&path.with_extension("lock"))?;
    let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let last = fs::read_to_string(&path).unwrap_or_default().parse().unwrap_or(0);
    sleep(GAP.saturating_sub(now().saturating_sub(Duration::from_millis(last))));
    Ok(fs::write(path, now().as_millis().to_string())?)
}
