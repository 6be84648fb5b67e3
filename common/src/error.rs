use std::array::TryFromSliceError;
use std::char::{CharTryFromError, ParseCharError, TryFromCharError};
use std::convert::Infallible;
use std::fmt;
use std::num::{ParseFloatError, ParseIntError, TryFromIntError};
use std::panic::Location;
use std::str::{ParseBoolError, Utf8Error};
use std::string::FromUtf8Error;

/// Why an input was refused, or why a part has no answer.
#[derive(Debug)]
pub struct Error {
    message: String,
    /// Where the faulty text starts in memory. With an address, code that sees only one line can
    /// still point into the whole input. The address is only compared, and is never read from.
    address: Option<usize>,
    is_unsolved: bool,
}

impl Error {
    /// An error with no place in the input.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), address: None, is_unsolved: false }
    }

    /// An error at the start of `place`, which is any slice of the input.
    #[cold]
    pub fn at(place: &str, message: impl fmt::Display) -> Self {
        Self { address: Some(place.as_ptr().addr()), ..Self::new(message) }
    }

    /// Says that `wanted` should come first in `place`, and what is there instead.
    #[cold]
    pub fn expected(wanted: &str, place: &str) -> Self {
        let found = match place.chars().next() {
            None | Some('\n') => "nothing more".to_owned(),
            Some(other) => format!("{other:?}"),
        };
        Self::at(place, format_args!("expected {wanted}, found {found}"))
    }

    /// What a part returns until it is written.
    pub fn unsolved() -> Self {
        Self { is_unsolved: true, ..Self::new("not solved yet") }
    }

    /// Only the harness needs this.
    #[doc(hidden)]
    pub fn is_unsolved(&self) -> bool {
        self.is_unsolved
    }

    /// The error's byte offset in `input`, if it was made from a slice of that text.
    pub fn offset_in(&self, input: &str) -> Option<usize> {
        let offset = self.address?.checked_sub(input.as_ptr().addr())?;
        input.is_char_boundary(offset).then_some(offset)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Lets `?` take each of these. Std's errors do not say which text they are about, so the message
/// names the line of code that has the `?`, and not a line of the input.
macro_rules! with_the_callers_line {
    ($($source:ty => $what:literal,)*) => {$(
        impl From<$source> for Error {
            #[track_caller]
            fn from(why: $source) -> Self {
                Self::new(format_args!("{} at {}: {why}", $what, Location::caller()))
            }
        }
    )*};
}

with_the_callers_line! {
    ParseIntError => "cannot parse a number",
    ParseFloatError => "cannot parse a number",
    ParseCharError => "cannot parse a character",
    ParseBoolError => "cannot parse a bool",
    TryFromIntError => "cannot convert a number",
    CharTryFromError => "cannot convert a number",
    TryFromCharError => "cannot convert a character",
    TryFromSliceError => "cannot convert a slice",
    Infallible => "cannot convert",
    Utf8Error => "cannot read text",
    FromUtf8Error => "cannot read text",
    &str => "failed",
    String => "failed",
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_of_a_slice_is_found_in_the_whole() {
        let input = "one\ntwo three";
        let word = input.lines().last().unwrap().split(' ').next_back().unwrap();
        assert_eq!(Error::at(word, "no").offset_in(input), Some(8));
    }

    #[test]
    fn other_text_has_no_offset() {
        let input = "one\ntwo three";
        assert_eq!(Error::at(&input[8..], "no").offset_in(&input[..3]), None);
        assert_eq!(Error::at(input, "no").offset_in(&input[4..]), None);
        assert_eq!(Error::new("no").offset_in(input), None);
    }

    #[test]
    fn a_question_mark_takes_a_character_too() {
        let letter = |text: &str| Ok::<_, Error>(text.parse::<char>()?);
        assert_eq!(letter("x").unwrap(), 'x');
        assert!(
            letter("xy").unwrap_err().to_string().contains(&format!("character at {}", file!()))
        );
    }

    #[test]
    fn a_question_mark_on_a_number_names_its_own_line() {
        let sum = |a: &str, b: &str| Ok::<_, Error>(a.parse::<u8>()? as f64 + b.parse::<f64>()?);
        let place = format!("cannot parse a number at {}:{}:", file!(), line!() - 1);
        assert_eq!(sum("1", "0.5").unwrap(), 1.5);
        for refused in [sum("256", "0"), sum("1", "x")] {
            assert!(refused.unwrap_err().to_string().starts_with(&place));
        }
    }

    #[test]
    fn a_question_mark_takes_a_reason_or_a_failed_conversion() {
        let (none, bytes) = (std::hint::black_box(None::<usize>), vec![0xff]);
        type Attempt<'a> = &'a dyn Fn() -> Result<usize, Error>;
        let attempts: [(Attempt<'_>, u32, &str); 4] = [
            (&|| Ok(none.ok_or("why")?), line!(), "why"),
            (&|| Ok(none.ok_or_else(|| format!("no {}", bytes[0]))?), line!(), "no 255"),
            (&|| Ok(usize::try_from(-i32::from(bytes[0]))?), line!(), "out of range"),
            (&|| Ok(str::from_utf8(&bytes)?.len()), line!(), "invalid utf-8"),
        ];
        for (attempt, line, why) in attempts {
            let message = attempt().unwrap_err().to_string();
            assert!(
                message.contains(&format!("{}:{line}:", file!())) && message.contains(why),
                "{message}"
            );
        }
    }
}
