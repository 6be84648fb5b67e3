use std::any::type_name;

use crate::Error;

/// Reads text from left to right, and skips the spaces around each word or number.
///
/// ```
/// # use yule_common::parse::Cursor;
/// let mut line = Cursor::new("move 3 to -7");
/// line.expect("move")?;
/// assert_eq!(line.integer::<u8>()?, 3);
/// assert!(line.accept("to"));
/// assert_eq!(line.integer::<i32>()?, -7);
/// assert_eq!(line.rest(), "");
/// # Ok::<(), yule_common::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    /// Never starts with a space.
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { rest: skip_spaces(text) }
    }

    /// What has not been read yet.
    #[inline]
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Reads `word` if it comes next, and says whether it did.
    #[inline(always)]
    pub fn accept(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).map(|rest| self.rest = skip_spaces(rest)).is_some()
    }

    /// Reads `word`, which must come next.
    #[inline(always)]
    pub fn expect(&mut self, word: &str) -> Result<(), Error> {
        if self.accept(word) { Ok(()) } else { Err(missing(word, self.rest)) }
    }

    /// Reads a decimal integer of up to 64 bits, with or without a minus sign.
    #[inline(always)]
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T, Error> {
        let start = self.rest;
        let (sign, digits) = start.strip_prefix('-').map_or((1, start), |digits| (-1, digits));
        let too_large =
            || Error::at(start, format_args!("this number does not fit {}", type_name::<T>()));
        let (mut size, mut length) = (0_u64, 0);
        for digit in digits.bytes().take_while(u8::is_ascii_digit) {
            let next =
                size.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
            size = next.ok_or_else(too_large)?;
            length += 1;
        }
        if length == 0 {
            return Err(Error::expected("a number", digits));
        }
        self.rest = skip_spaces(&digits[length..]);
        T::try_from(sign * i128::from(size)).map_err(|_| too_large())
    }
}

/// `str::trim_start`, with short cuts for no space and for one.
#[inline(always)]
fn skip_spaces(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', ..] => text,
        [b' ', b'!'..=b'~', ..] => &text[1..],
        _ => text.trim_start(),
    }
}

#[cold]
fn missing(word: &str, place: &str) -> Error {
    Error::expected(&format!("`{word}`"), place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_reach_the_ends_of_their_type() {
        assert_eq!(Cursor::new("-2147483648").integer::<i32>().unwrap(), i32::MIN);
        assert_eq!(Cursor::new("18446744073709551615").integer::<u64>().unwrap(), u64::MAX);
        assert_eq!(Cursor::new(&format!("{:040}", 7)).integer::<u8>().unwrap(), 7);
        for text in ["2147483648", "-2147483649", "18446744073709551616", "-", "- 1", "x", ""] {
            assert!(Cursor::new(text).integer::<i32>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_missing_word_is_located_after_the_spaces() {
        let text = "1 \u{a0}\t; 2";
        let mut cursor = Cursor::new(text);
        cursor.integer::<u8>().unwrap();
        let error = cursor.expect(",").unwrap_err();
        assert_eq!(error.to_string(), "expected `,`, found ';'");
        assert_eq!(error.offset_in(text), text.find(';'));
    }
}
