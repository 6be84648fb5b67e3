//! Reads a grid from a picture with one ASCII character to a cell.

use super::Grid;
use crate::Error;

/// Padding can make a grid far larger than its text.
const MOST_PADDED_CELLS: usize = 1 << 26;
const USE_PADDED: &str = "If spaces are cells, use `Grid::parse_padded`";

impl<T: Clone> Grid<T> {
    /// Reads a rectangle, ignoring spaces around each row and blank lines around the whole.
    /// `cell` returns `None` for a character that is not `wanted`, which the error then names.
    /// If it accepts a space, rows that are indented differently are refused: they are for
    /// [`Grid::parse_padded`].
    ///
    /// ```
    /// # use yule_common::{Grid, Point};
    /// let heights = Grid::parse("123\n456", "a digit", |c| c.to_digit(10))?;
    /// assert_eq!(heights[Point::new(2, 1)], 6);
    /// # Ok::<(), yule_common::Error>(())
    /// ```
    pub fn parse(
        text: &str,
        wanted: &str,
        cell: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Error> {
        Self::parse_up_to(usize::MAX, text, wanted, cell)
    }

    /// Like [`Grid::parse`], but refuses a grid wider or taller than `side`.
    pub fn parse_up_to(
        side: usize,
        text: &str,
        wanted: &str,
        cell: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Error> {
        let grid = Self::parse_trimmed(side, text, wanted, &cell);
        let length = text.trim_end_matches('\n').len();
        let is_bare = |grid: &Self| length < grid.cells.len() + grid.height();
        // The reader is asked last, because one that never meets a space may panic at it.
        if !grid.as_ref().is_ok_and(is_bare)
            && let Some(row) = out_of_line(text)
            && cell(' ').is_some()
        {
            let message = format!("this row's indentation differs from the others'. {USE_PADDED}");
            return Err(Error::at(row, message));
        }
        grid
    }

    fn parse_trimmed(
        side: usize,
        text: &str,
        wanted: &str,
        cell: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Error> {
        let mut cells = Vec::with_capacity(text.len().min(side.saturating_mul(side)));
        let mut width = 0;
        for (y, row) in text.trim().lines().map(str::trim).enumerate() {
            if row.is_empty() {
                return Err(Error::at(row, "a blank line inside the grid: is this two inputs?"));
            }
            let (allowed, beyond) = row.split_at_checked(side).unwrap_or((row, ""));
            push_row(&mut cells, allowed, wanted, &cell)?;
            if y == side || !beyond.is_empty() {
                let place = if y == side { row } else { beyond };
                return Err(Error::at(
                    place,
                    format_args!("the grid passes the limit of {side} × {side}"),
                ));
            }
            if y == 0 {
                width = row.len();
            } else if row.len() != width {
                let advice = cell(' ').map_or(String::new(), |_| format!(". {USE_PADDED}"));
                let message =
                    format!("this row has {} cells, but the first has {width}{advice}", row.len());
                return Err(Error::at(&row[row.len().min(width)..], message));
            }
        }
        Self::from_cells(width, cells)
    }

    /// Reads a map in which spaces are cells, even at the end of a row or as a whole row. Short
    /// rows are filled with what `cell` makes of a space. Empty lines around the map are ignored.
    pub fn parse_padded(
        text: &str,
        wanted: &str,
        cell: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Error> {
        let has_space_cells = text.contains(' ') && cell(' ').is_some();
        let is_spare = |c: char| if c == ' ' { !has_space_cells } else { c.is_whitespace() };
        let rows = || {
            let lines = text.trim_end_matches(is_spare).lines();
            lines.map(|row| row.trim_end_matches(is_spare)).skip_while(|row| row.is_empty())
        };
        let width = rows().map(str::len).max().unwrap_or(0);
        if width.saturating_mul(rows().count()) > MOST_PADDED_CELLS {
            return Err(Error::new(format_args!(
                "the map passes the limit of {MOST_PADDED_CELLS} cells"
            )));
        }
        let mut cells = Vec::new();
        for row in rows() {
            push_row(&mut cells, row, wanted, &cell)?;
            for _ in row.len()..width {
                cells.push(cell(' ').ok_or_else(|| Error::expected(wanted, &row[row.len()..]))?);
            }
        }
        Self::from_cells(width, cells)
    }

    fn from_cells(width: usize, cells: Vec<T>) -> Result<Self, Error> {
        if cells.is_empty() {
            Err(Error::new("the grid is empty"))
        } else {
            Ok(Self { width, cells })
        }
    }
}

/// A row that trimming would move against the others, or would drop although it spans them.
#[cold]
fn out_of_line(text: &str) -> Option<&str> {
    let first = text.lines().find(|row| !row.trim().is_empty())?.trim_end();
    let margin = &first[..first.len() - first.trim_start().len()];
    text.lines().find(|row| match row.trim_start() {
        "" => row.len() >= first.len(),
        cells => row.strip_prefix(margin) != Some(cells),
    })
}

fn push_row<T: Clone>(
    cells: &mut Vec<T>,
    row: &str,
    wanted: &str,
    cell: impl Fn(char) -> Option<T>,
) -> Result<(), Error> {
    let read = |byte: u8| cell(byte.into()).filter(|_| byte.is_ascii());
    // With no early exit the row is read in vectors, so the first cell stands in for a bad one.
    let mut all_read = true;
    if let Some(first) = row.bytes().next().and_then(read) {
        cells.extend(row.bytes().map(read).map(|value| {
            all_read &= value.is_some();
            value.unwrap_or_else(|| first.clone())
        }));
        if all_read {
            return Ok(());
        }
    }
    row.bytes()
        .position(|byte| read(byte).is_none())
        .map_or(Ok(()), |x| Err(Error::expected(wanted, &row[x..])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> (String, Option<usize>) {
        let error = Grid::parse_up_to(3, text, "a digit", |c| c.to_digit(10)).unwrap_err();
        (error.to_string(), error.offset_in(text))
    }

    /// A wire, in a frame of spaces.
    const WIRE: &str = "     \n +-A \nB-+  \n     ";

    #[test]
    fn spaces_around_the_grid_do_not_count() {
        let letter = |c: char| c.is_alphabetic().then_some(c);
        let uneven = Grid::parse("\n     \n  ab \n\tcd\r\n\n", "a letter", letter).unwrap();
        let even = Grid::parse("\n \n  ab \n  cd\r\n  ", "anything", Some).unwrap();
        let padded = Grid::parse_padded("  \nab \ncd\n ", "a letter", letter).unwrap();
        assert_eq!([uneven, even, padded].map(|grid| grid.to_string()), ["ab\ncd"; 3]);
    }

    #[test]
    fn spaces_that_may_be_cells_are_not_trimmed_silently() {
        for (text, offset) in [
            (WIRE, 0),
            (" a\nb", 3),
            ("ab\n cd\n", 3),
            ("    \n ab \n cd \n", 0),
            ("ab\n  \ncd", 3),
            ("ab\ncd\n  ", 6),
            ("abc\nde ", 6),
        ] {
            let error = Grid::parse(text, "anything", Some).unwrap_err();
            assert!(error.to_string().ends_with(USE_PADDED), "{text:?}: {error}");
            assert_eq!(error.offset_in(text), Some(offset), "{text:?}");
        }
    }

    #[test]
    fn a_reader_is_not_asked_about_spaces_without_need() {
        let digit = |c: char| Some(c.to_digit(10).unwrap());
        assert_eq!(Grid::parse(" 12 \n 34\n", "a digit", digit).unwrap().height(), 2);
        assert_eq!(Grid::parse_padded("12\n34\n", "a digit", digit).unwrap().height(), 2);
    }

    #[test]
    fn each_fault_has_its_cause_and_place() {
        for (text, cause, offset) in [
            ("12\n3x", "expected a digit, found 'x'", Some(4)),
            ("12é", "expected a digit, found 'é'", Some(2)),
            ("12\n3", "this row has 1 cells, but the first has 2", Some(4)),
            ("12\n345", "this row has 3 cells, but the first has 2", Some(5)),
            ("12\n\n34", "a blank line inside the grid: is this two inputs?", Some(3)),
            ("1234", "the grid passes the limit of 3 × 3", Some(3)),
            ("1\n2\n3\n4", "the grid passes the limit of 3 × 3", Some(6)),
            (" \n", "the grid is empty", None),
        ] {
            assert_eq!(refusal(text), (cause.to_owned(), offset), "{text:?}");
        }
    }

    #[test]
    fn a_padded_map_keeps_its_leading_spaces() {
        let map = Grid::parse_padded("\n  #\n#\n", "anything", Some).unwrap();
        assert_eq!(map.rows().collect::<Vec<_>>(), [[' ', ' ', '#'], ['#', ' ', ' ']]);
    }

    #[test]
    fn a_padded_map_keeps_its_rows_and_columns_of_spaces() {
        for text in
            [WIRE.to_owned(), format!("\n\n{WIRE}\n\n"), WIRE.replace('\n', "\r\n") + "\r\n"]
        {
            assert_eq!(Grid::parse_padded(&text, "anything", Some).unwrap().to_string(), WIRE);
        }
    }

    #[test]
    fn padding_cannot_exhaust_memory() {
        let text = "#".repeat(10_000) + &"\n#".repeat(10_000);
        assert!(
            Grid::parse_padded(&text, "anything", Some).unwrap_err().to_string().contains("limit")
        );
    }
}
