//! Keeps requests apart, across runs of the program too.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::thread::sleep;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const GAP: Duration = Duration::from_secs(1);

pub fn wait_for_turn() {
    // With nowhere to note the time, assume that a request has just gone.
    if take_turn().is_err() {
        sleep(GAP);
    }
}

fn take_turn() -> io::Result<()> {
    let folders = crate::folders().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(folders.cache_dir())?;
    let mut file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(folders.cache_dir().join("last-request"))?;
    file.lock()?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;

    let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let last = Duration::from_millis(text.parse().unwrap_or(0));
    sleep(GAP.saturating_sub(now().saturating_sub(last)));
    file.set_len(0)?;
    file.rewind()?;
    write!(file, "{}", now().as_millis())
}
