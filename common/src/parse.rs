//! Cuts text into lines, blocks and numbers. Every piece is a slice of the input, so an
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

/// All of `text` as one number, apart from any spaces around it.
pub fn number<T: FromStr>(text: &str) -> Result<T, Error> {
    let text = text.trim();
    let wrong =
        |_| Error::at(text, format_args!("expected a number that fits {}", type_name::<T>()));
    text.parse().map_err(wrong)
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
}
