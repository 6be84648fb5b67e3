//! Numbers that differ between a puzzle's example and its input.

use std::any::type_name;
use std::collections::BTreeMap;
use std::panic;
use std::str::FromStr;
use std::sync::{OnceLock, PoisonError, RwLock};

/// These belong to the whole process, so that a solver's own threads see them too.
static OVERRIDES: RwLock<Vec<Override>> = RwLock::new(Vec::new());

#[doc(hidden)]
pub struct Override {
    pub name: String,
    pub value: String,
    pub was_read: OnceLock<()>,
    /// The type that the value did not parse as.
    pub misfit: OnceLock<&'static str>,
}

/// `default`, unless the input's `.answers` file has a line `set NAME: VALUE`, or the command line
/// has `--set NAME=VALUE`. A value that does not parse ends the part with an error.
///
/// ```
/// let row: i64 = yule_common::setting("row", 2_000_000);
/// assert_eq!(row, 2_000_000);
/// ```
pub fn setting<T: FromStr>(name: &str, default: T) -> T {
    let overrides = OVERRIDES.read().unwrap_or_else(PoisonError::into_inner);
    let Some(found) = overrides.iter().find(|found| found.name == name) else { return default };
    found.was_read.get_or_init(|| ());
    found.value.parse().unwrap_or_else(|_| {
        found.misfit.get_or_init(type_name::<T>);
        // Unlike `panic!`, this prints nothing.
        panic::resume_unwind(Box::new(format!("bad setting {name}")))
    })
}

/// Only the harness calls this, for one input at a time. `work` must not panic.
#[doc(hidden)]
pub fn with_settings(values: &BTreeMap<String, String>, work: &mut dyn FnMut()) -> Vec<Override> {
    let overrides = || OVERRIDES.write().unwrap_or_else(PoisonError::into_inner);
    overrides().extend(values.clone().into_iter().map(|(name, value)| Override {
        name,
        value,
        was_read: OnceLock::new(),
        misfit: OnceLock::new(),
    }));
    work();
    std::mem::take(&mut overrides())
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn an_override_holds_on_any_thread_until_the_run_ends() {
        let run = |row: u32| {
            let values = BTreeMap::from_iter((row > 0).then(|| ("y".to_owned(), row.to_string())));
            let mut seen = None;
            with_settings(&values, &mut || seen = thread::spawn(|| setting("y", 0)).join().ok());
            assert_eq!(seen, Some(row));
        };
        [1, 2, 0].into_iter().for_each(run);
    }
}
