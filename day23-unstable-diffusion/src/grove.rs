//! The parsed input.

use common::{Error, Grid, Point};

pub const ELF: u8 = b'#';
const LONGEST_SIDE: usize = 2000;

/// Where the elves start. There is at least one.
#[derive(Debug)]
pub struct Grove {
    /// The puzzle's own characters.
    pub(crate) tiles: Grid<u8>,
    pub(crate) elves: u64,
}

impl Grove {
    pub(crate) fn places(&self) -> impl Iterator<Item = Point> {
        self.tiles.positions(ELF)
    }

    pub(crate) fn parse(input: &str) -> Result<Self, Error> {
        let tile = |tile: char| matches!(tile, '#' | '.').then_some(tile as u8);
        let tiles = Grid::parse_up_to(LONGEST_SIDE, input, "`#` or `.`", tile)?;
        // No row is long enough to overflow, and a checked sum would not use vectors.
        let in_row =
            |row: &[u8]| row.iter().map(|&tile| u16::from(tile == ELF)).fold(0, u16::wrapping_add);
        match tiles.rows().map(in_row).map(u64::from).sum() {
            0 => Err(Error::new("the grove has no elves")),
            elves => Ok(Self { tiles, elves }),
        }
    }
}
