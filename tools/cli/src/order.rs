//! How one of our programs tells another what to do.

use std::ffi::OsString;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::Command;

/// An order travels as JSON in the first word of the command line, after this.
const PREFIX: &str = "--order=";

/// While a day solves to an order, its program has a file with this ending beside it. If that is left,
/// a solver has called `exit`.
pub const UNFINISHED: &str = "unfinished";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    /// The process that gave the order. The program ends when that one does.
    pub parent: Option<u32>,
    /// The seconds to add to the clock. Tests use this to rehearse December.
    pub clock_shift: i64,
    /// Without a command, the words after the order are read as if the user had typed them.
    pub command: Option<Command>,
}

impl Order {
    pub fn to_word(&self) -> Result<String> {
        Ok(format!("{PREFIX}{}", serde_json::to_string(self)?))
    }

    /// Takes the order off the front of a command line, if there is one.
    pub fn take(words: &mut Vec<OsString>) -> Result<Option<Self>> {
        let Some(json) = words.first().and_then(|word| word.to_str()?.strip_prefix(PREFIX)) else {
            return Ok(None);
        };
        let order = serde_json::from_str(json).context("cannot read the order")?;
        words.remove(0);
        Ok(Some(order))
    }
}

/// serde refuses a path that is not UTF-8, but it takes any `OsString`.
pub(crate) mod any_path {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(path: &Option<PathBuf>, to: S) -> Result<S::Ok, S::Error> {
        path.as_deref().map(Path::as_os_str).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<PathBuf>, D::Error> {
        Ok(Option::<OsString>::deserialize(from)?.map(PathBuf::from))
    }
}

/// JSON would write both `None` and `Some(None)` as `null`, so the outer option becomes a list.
pub(crate) mod flag_with_optional_value {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    type Flag = Option<Option<u32>>;

    pub fn serialize<S: Serializer>(flag: &Flag, to: S) -> Result<S::Ok, S::Error> {
        flag.as_slice().serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Flag, D::Error> {
        Ok(Vec::deserialize(from)?.pop())
    }
}
