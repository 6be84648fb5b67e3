//! Keeps what a solver prints out of what the harness reports.

use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;

use anyhow::Result;
use serde::Serialize;
use stdio_override::{StderrOverride, StdoutOverride};

/// Standard output, taken for records alone. From now on `println!` reaches standard error.
pub struct Json(ManuallyDrop<StdoutOverride>);

impl Json {
    pub fn open_if(is_wanted: bool) -> Result<Option<Self>> {
        let taken = is_wanted.then(|| StdoutOverride::from_io_ref(&io::stderr())).transpose()?;
        // It is never given back, because a solver's thread may print until the process ends.
        Ok(taken.map(ManuallyDrop::new).map(Self))
    }

    pub fn write(&self, record: &impl Serialize) -> Result<()> {
        output::say_to(&*self.0, serde_json::to_string(record)?);
        Ok(())
    }
}

/// Does the work, and drops all that it prints.
pub fn silently<T>(work: impl FnOnce() -> T) -> Result<T> {
    let nowhere =
        File::options().write(true).open(if cfg!(windows) { "NUL" } else { "/dev/null" })?;
    let _hushed = (StdoutOverride::from_io_ref(&nowhere)?, StderrOverride::from_io_ref(&nowhere)?);
    let result = work();
    flush();
    Ok(result)
}

/// Sends on a solver's unfinished line.
pub fn flush() {
    let _ = io::stdout().flush();
}
