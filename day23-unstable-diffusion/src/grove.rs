//! The parsed input.

use common::{Error, Grid};

const LONGEST_SIDE: usize = 2000;

/// Where the elves start. There is at least one.
#[derive(Debug)]
pub struct Grove {
    pub(crate) has_elf: Grid<bool>,
    pub(crate) elves: u64,
}

impl Grove {
    pub(crate) fn parse(input: &str) -> Result<Self, Error> {
        let is_elf = |tile: char| matches!(tile, '#' | '.').then_some(tile == '#');
        let has_elf = Grid::parse_up_to(LONGEST_SIDE, input, "`#` or `.`", is_elf)?;
        let in_row = |row: &[bool]| row.iter().map(|&elf| u16::from(elf)).sum::<u16>();
        match has_elf.rows().map(in_row).map(u64::from).sum() {
            0 => Err(Error::new("the grove has no elves")),
            elves => Ok(Self { has_elf, elves }),
        }
    }
}
