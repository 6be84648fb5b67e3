//! Reads a grid from a picture with one ASCII character to a cell.

use super::Grid;
use crate::Error;

/// Padding can make a grid far larger than its text.
const MOST_PADDED_CELLS: usize = 1 << 26;

impl<T: Clone> Grid<T> {
    /// Reads a rectangle, ignoring spaces around each row and blank lines around the whole.
    /// `cell` returns `None` for a character that is not `wanted`, which the error then names.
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
                let message =
                    format!("this row has {} cells, but the first has {width}", row.len());
                return Err(Error::at(&row[row.len().min(width)..], message));
            }
        }
        Self::from_cells(width, cells)
    }

    /// Reads a map in which leading spaces matter. Short rows are filled with what `cell` makes
    /// of a space.
    pub fn parse_padded(
        text: &str,
        wanted: &str,
        cell: impl Fn(char) -> Option<T>,
    ) -> Result<Self, Error> {
        let rows = || text.trim_end().lines().map(str::trim_end).skip_while(|row| row.is_empty());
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

    #[test]
    fn spaces_around_the_grid_do_not_count() {
        let grid = Grid::parse("\n \n  ab \n\tcd\r\n\n", "anything", Some).unwrap();
        assert_eq!(grid.rows().collect::<Vec<_>>(), [['a', 'b'], ['c', 'd']]);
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
    fn padding_cannot_exhaust_memory() {
        let text = "#".repeat(10_000) + &"\n#".repeat(10_000);
        assert!(
            Grid::parse_padded(&text, "anything", Some).unwrap_err().to_string().contains("limit")
        );
    }
}
