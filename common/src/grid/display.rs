//! Draws a grid as text.

use std::fmt::{self, Display, Write};

use super::Grid;

/// A line for each row, with nothing between the cells and no newline at the end. A width applies
/// to each cell, which keeps longer numbers apart.
///
/// ```
/// # use yule_common::Grid;
/// let digits = Grid::parse("12\n34", "a digit", |c| c.to_digit(10))?;
/// assert_eq!(digits.to_string(), "12\n34");
/// assert_eq!(format!("{:3}", digits.map(|digit| digit * 4)), "  4  8\n 12 16");
/// # Ok::<(), yule_common::Error>(())
/// ```
impl<T: Display> Display for Grid<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, cell) in self.iter() {
            if at.x == 0 && at.y > 0 {
                formatter.write_char('\n')?;
            }
            match formatter.width() {
                // A tile that draws itself with `write!` would ignore the width.
                Some(width) => write!(formatter, "{:>width$}", cell.to_string())?,
                None => cell.fmt(formatter)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Wall(bool);

    impl Display for Wall {
        fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(formatter, "{}", if self.0 { '█' } else { ' ' })
        }
    }

    #[test]
    fn characters_and_tiles_draw_themselves() {
        let map = Grid::parse("#.\n.#", "anything", Some).unwrap();
        assert_eq!(map.to_string(), "#.\n.#");
        let walls = map.map(|&c| Wall(c == '#'));
        assert_eq!(format!("{walls}|{walls:2}"), "█ \n █| █  \n   █");
    }
}
