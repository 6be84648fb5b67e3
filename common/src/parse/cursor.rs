use std::any::type_name;
use std::str::FromStr;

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
/// assert!(line.is_done());
/// # Ok::<(), yule_common::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor<'a> {
    text: &'a str,
    /// The bytes of `text` that are left. They start with a whole character that is not a space.
    left: &'a [u8],
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, left: text.as_bytes() };
        cursor.skip_spaces();
        cursor
    }

    /// What has not been read yet.
    #[inline(always)]
    pub fn rest(&self) -> &'a str {
        &self.text[self.text.len() - self.left.len()..]
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// Reads `word` if it comes next, and says whether it did.
    #[inline(always)]
    pub fn accept(&mut self, word: &str) -> bool {
        let Some(left) = self.left.strip_prefix(word.as_bytes()) else { return false };
        self.left = left;
        self.skip_spaces();
        true
    }

    /// Reads `word`, which must come next.
    #[inline(always)]
    pub fn expect(&mut self, word: &str) -> Result<(), Error> {
        if self.accept(word) { Ok(()) } else { Err(missing(word, self.rest())) }
    }

    /// Reads a decimal integer, with or without a minus sign.
    #[inline(always)]
    pub fn integer<T: FromStr + TryFrom<u32>>(&mut self) -> Result<T, Error> {
        let (mut left, size) = leading_digits(self.left);
        // Up to nine digits cannot have wrapped. All else takes the slow way.
        let number = match (self.left.len() - left.len(), T::try_from(size)) {
            (1..=9, Ok(number)) => number,
            _ => any_integer(self.rest()).map(|(number, rest)| {
                left = rest.as_bytes();
                number
            })?,
        };
        self.left = left;
        self.skip_spaces();
        Ok(number)
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        self.left = match self.left {
            [] | [b'!'..=b'~', ..] => self.left,
            [b' ', b'!'..=b'~', ..] => &self.left[1..],
            _ => any_spaces(self.rest()).as_bytes(),
        };
    }

    /// Reads a name made of letters, digits and underscores. It stops at any punctuation.
    pub fn word(&mut self) -> Result<&'a str, Error> {
        let text = self.rest();
        let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let word = &text[..text.len() - rest.len()];
        if word.is_empty() {
            return Err(Error::expected("a word", text));
        }
        self.accept(word);
        Ok(word)
    }
}

/// What follows the digits at the start, and their value, wrapped.
#[inline(always)]
fn leading_digits(mut bytes: &[u8]) -> (&[u8], u32) {
    let mut size = 0_u32;
    let mut push = |byte: u8| {
        let digit = u32::from(byte).wrapping_sub(b'0'.into());
        (digit < 10).then(|| size = size.wrapping_mul(10).wrapping_add(digit)).is_some()
    };
    // Most numbers end within four bytes, and this loop is unrolled with one check of the length.
    if let Some((four, after)) = bytes.split_first_chunk::<4>() {
        for (length, &byte) in four.iter().enumerate() {
            if !push(byte) {
                return (&bytes[length..], size);
            }
        }
        bytes = after;
    }
    let length = bytes.iter().take_while(|&&byte| push(byte)).count();
    (&bytes[length..], size)
}

#[cold]
fn any_spaces(text: &str) -> &str {
    text.trim_start()
}

#[cold]
fn any_integer<T: FromStr>(text: &str) -> Result<(T, &str), Error> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == digits.len() {
        return Err(Error::expected("a number", digits));
    }
    let too_large =
        |_| Error::at(text, format_args!("this number does not fit {}", type_name::<T>()));
    Ok((text[..text.len() - rest.len()].parse().map_err(too_large)?, rest))
}

/// The error points at the first character that differs.
#[cold]
fn missing(word: &str, place: &str) -> Error {
    let same = word.chars().zip(place.chars()).take_while(|(wanted, found)| wanted == found);
    let length: usize = same.map(|(wanted, _)| wanted.len_utf8()).sum();
    Error::expected(&format!("`{word}`"), &place[length..])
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

    #[test]
    fn a_word_that_matches_in_part_is_located_where_it_differs() {
        for (text, offset, found) in
            [("; é c", 5, "'c'"), ("; è b", 2, "'è'"), ("; é", 4, "nothing more")]
        {
            let error = Cursor::new(text).expect("; é b").unwrap_err();
            assert_eq!(error.to_string(), format!("expected `; é b`, found {found}"));
            assert_eq!(error.offset_in(text), Some(offset));
        }
    }

    #[test]
    fn a_word_ends_at_a_space_or_at_punctuation() {
        let text = " 11A né_e, x";
        let mut cursor = Cursor::new(text);
        assert_eq!([cursor.word().unwrap(), cursor.word().unwrap()], ["11A", "né_e"]);
        let error = cursor.word().unwrap_err();
        assert_eq!(error.to_string(), "expected a word, found ','");
        assert_eq!(error.offset_in(text), text.find(','));
    }
}
