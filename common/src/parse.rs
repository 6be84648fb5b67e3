//! Cuts text into lines, blocks, words and numbers. Every piece is a slice of the input, so an
//! [`Error`] made from it knows its line and column.

mod cursor;

use std::{any::type_name, str::FromStr};

use crate::Error;
pub use cursor::Cursor;

/// The lines that are not blank, trimmed. Where spaces matter, use [`str::lines`].
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// The groups of lines that blank lines separate. Their leading spaces are kept.
pub fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let length = |text: &str, blank: bool| -> usize {
        let lines = text.split_inclusive('\n');
        lines.take_while(|line| line.trim().is_empty() == blank).map(str::len).sum()
    };
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[length(rest, true)..];
        let block;
        (block, rest) = rest.split_at(length(rest, false));
        (!block.is_empty()).then(|| block.trim_end_matches(['\r', '\n']))
    })
}

/// The text before the first `separator`, and the text after it.
///
/// ```
/// # use yule_common::parse;
/// let (from, to) = parse::split("H => HO", " => ")?;
/// assert_eq!((from, to), ("H", "HO"));
/// # Ok::<(), yule_common::Error>(())
/// ```
pub fn split<'a>(text: &'a str, separator: &str) -> Result<(&'a str, &'a str), Error> {
    let missing = || Error::at(end_of(text), format_args!("expected {separator:?}, found none"));
    text.split_once(separator).ok_or_else(missing)
}

/// Exactly `N` words, with any white space between them.
///
/// ```
/// # use yule_common::parse;
/// let [name, op, value] = parse::words("b inc -5")?;
/// assert_eq!([name, op, value], ["b", "inc", "-5"]);
/// # Ok::<(), yule_common::Error>(())
/// ```
pub fn words<const N: usize>(text: &str) -> Result<[&str; N], Error> {
    let found: Vec<&str> = text.split_whitespace().collect();
    found[..].try_into().map_err(|_| miscount(text, &found, N, "word"))
}

/// All of `text` as one number, apart from any spaces around it.
pub fn number<T: FromStr>(text: &str) -> Result<T, Error> {
    let text = text.trim();
    let wrong =
        |_| Error::at(text, format_args!("expected a number that fits {}", type_name::<T>()));
    text.parse().map_err(wrong)
}

/// Every integer in `text`, whatever lies between them. A minus straight after a digit only
/// separates two numbers. For an unsigned type, so does a minus straight after a letter, and any other
/// negative number is an error.
///
/// ```
/// # use yule_common::parse;
/// assert_eq!(parse::integers::<i32>("x=-3..12, 2-4")?, [-3, 12, 2, 4]);
/// assert_eq!(parse::integers::<u32>("node-7, 2-4")?, [7, 2, 4]);
/// assert!(parse::integers::<u32>("gain 3, lose -8").is_err());
/// # Ok::<(), yule_common::Error>(())
/// ```
pub fn integers<T: FromStr>(text: &str) -> Result<Vec<T>, Error> {
    integer_texts::<T>(text).map(number).collect()
}

/// Exactly `N` integers, found as [`integers`] finds them.
///
/// ```
/// # use yule_common::{Point, parse};
/// let [x, y] = parse::array("x=-3, y=12")?;
/// assert_eq!(Point::new(x, y), Point::new(-3, 12));
/// # Ok::<(), yule_common::Error>(())
/// ```
pub fn array<T: FromStr, const N: usize>(text: &str) -> Result<[T; N], Error> {
    integers(text)?
        .try_into()
        .map_err(|_| miscount(text, &Vec::from_iter(integer_texts::<T>(text)), N, "integer"))
}

/// Points at the first piece too many, or at the place of the first that is missing.
fn miscount(text: &str, found: &[&str], wanted: usize, noun: &str) -> Error {
    let place = found.get(wanted).copied().unwrap_or(end_of(text));
    let plural = if wanted == 1 { "" } else { "s" };
    Error::at(place, format_args!("expected {wanted} {noun}{plural}, found {}", found.len()))
}

fn end_of(text: &str) -> &str {
    &text[text.trim_end().len()..]
}

fn integer_texts<T: FromStr>(text: &str) -> impl Iterator<Item = &str> {
    let (is_signed, mut rest) = ("-1".parse::<T>().is_ok(), text);
    std::iter::from_fn(move || {
        let gap = rest.bytes().position(|byte| byte.is_ascii_digit())?;
        let end = gap + rest[gap..].bytes().take_while(u8::is_ascii_digit).count();
        let before_minus = text[..text.len() - rest.len() + gap].strip_suffix('-');
        let joins = |c: char| if is_signed { c.is_ascii_digit() } else { c.is_alphanumeric() };
        let is_negative = before_minus.is_some_and(|before| !before.ends_with(joins));
        let integer = &rest[gap - usize::from(is_negative)..end];
        rest = &rest[end..];
        Some(integer)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_trimmed_and_blank_ones_dropped() {
        assert_eq!(lines("\n  a \r\n \n\tb").collect::<Vec<_>>(), ["a", "b"]);
    }

    #[test]
    fn blocks_keep_their_indentation() {
        let found: Vec<_> = blocks("\n  a\nb \n \n\n c\n").collect();
        assert_eq!(found, ["  a\nb ", " c"]);
        assert_eq!(blocks(" \n").count(), 0);
    }

    #[test]
    fn a_bad_number_is_located() {
        let input = "12\n 3x";
        let numbers: Vec<_> = input.lines().map(number::<u8>).collect();
        assert_eq!(numbers[0].as_ref().unwrap(), &12);
        assert_eq!(numbers[1].as_ref().unwrap_err().offset_in(input), Some(4));
    }

    #[test]
    fn a_minus_is_a_sign_only_where_it_can_be() {
        let text = "-1 é-2--3-04 - 5,+6-";
        assert_eq!(integers::<i8>(text).unwrap(), [-1, -2, -3, 4, 5, 6]);
        assert_eq!(integers::<u8>("é-2-3 node-4 - 5,+6-").unwrap(), [2, 3, 4, 5, 6]);
        assert_eq!(integers::<i8>("none - here").unwrap(), []);
    }

    #[test]
    fn an_unsigned_type_never_drops_a_minus() {
        for text in ["gain 3, lose -8", "-8 3", "x=-8,3", "3--8", "3\n-8", "3..-8"] {
            for error in [integers::<u32>(text).unwrap_err(), array::<u32, 2>(text).unwrap_err()] {
                assert_eq!(error.offset_in(text), text.find("-8"), "{text}");
            }
        }
    }

    #[test]
    fn too_many_or_too_few_integers_are_located() {
        for (text, found, offset) in [("1,2,-3", 3, 4), ("1, \n", 1, 2), ("", 0, 0)] {
            let error = array::<i8, 2>(text).unwrap_err();
            assert_eq!(error.to_string(), format!("expected 2 integers, found {found}"));
            assert_eq!(error.offset_in(text), Some(offset));
        }
    }

    #[test]
    fn a_word_too_many_a_missing_word_and_a_missing_separator_are_located() {
        for (text, offset) in [(" a\tb  c", 6), ("a \n", 1)] {
            assert_eq!(words::<2>(text).unwrap_err().offset_in(text), Some(offset));
        }
        let text = "a -> b ";
        assert_eq!(split(text, " => ").unwrap_err().offset_in(text), Some(6));
        assert_eq!(split("a:b:c", ":").unwrap(), ("a", "b:c"));
    }

    #[test]
    fn an_integer_that_does_not_fit_is_located() {
        let input = "-128 127\nx=-129";
        let error = integers::<i8>(input).unwrap_err();
        assert_eq!(error.to_string(), "expected a number that fits i8");
        assert_eq!(error.offset_in(input), Some(11));
    }
}
