//! The parsed input.

use common::parse::Cursor;
use common::{Bounds, Error, Point};

use crate::repeats::fresh_lines;
use crate::rock::{self, Rock};
use crate::rows::{BAND_WORDS, Rows, Word};

pub const SOURCE: Point = Point::new(500, 0);

/// A cave this deep holds more than 2³² grains, and takes 600 MB to fill one by one.
const DEEPEST: i32 = 70_000;

/// What lies under the lowest rock.
#[derive(Clone, Copy, PartialEq)]
pub enum Bottom {
    Abyss,
    Floor,
}

/// The rock that the scan found.
#[derive(Debug)]
pub struct Cave {
    /// Only what is near enough to the source to meet sand.
    pub(crate) rocks: Vec<Rock>,
    /// The rectangle around those rocks and the source. It reaches down as far as the lowest rock in
    /// the scan, even if that rock is too far to the side to be among them.
    pub(crate) bounds: Bounds,
    pub(crate) rows: Rows,
}

impl Cave {
    pub(crate) fn parse(input: &str) -> Result<Self, Error> {
        let mut rocks: Vec<Rock> = Vec::with_capacity(512);
        for line in fresh_lines(input) {
            parse_path(line, &mut rocks)?;
        }
        if rocks.is_empty() {
            return Err(Error::new("the scan has no rock paths"));
        }
        Ok(Self::new(rocks))
    }

    fn new(mut rocks: Vec<Rock>) -> Self {
        let around = |rocks: &[Rock]| {
            rocks.iter().map(|rock| rock.bounds()).fold(SOURCE.into(), Bounds::union)
        };
        let mut bounds = around(&rocks);

        // Sand moves at most one column for each row that it falls.
        let (lowest, reach) = (bounds.max.y, bounds.max.y + 2);
        let (left, right) = (SOURCE.x - reach, SOURCE.x + reach);
        if bounds.min.x < left || bounds.max.x > right {
            rocks.retain_mut(|rock| rock.clip(left as i32, right as i32));
            bounds = around(&rocks);
            bounds.max.y = lowest;
        }
        if rocks.len() > rock::FEW {
            rock::merge(&mut rocks);
        }
        Self { rows: Rows::new(&rocks, bounds, BAND_WORDS), rocks, bounds }
    }

    /// The air in one band of rows.
    pub(crate) fn air<'a>(&'a self, band: usize, buffer: &'a mut Vec<Word>) -> &'a [Word] {
        self.rows.air(&self.rocks, band, buffer)
    }

    pub(crate) fn floor(&self) -> i64 {
        self.bounds.max.y + 2
    }
}

fn parse_path(line: &str, rocks: &mut Vec<Rock>) -> Result<(), Error> {
    let mut cursor = Cursor::new(line);
    if cursor.is_done() {
        return Ok(());
    }
    let mut from = parse_point(&mut cursor)?;
    if cursor.is_done() {
        push(rocks, Rock::between(from, from))?;
    }
    let mut before = None;
    while !cursor.is_done() {
        cursor.expect("->")?;
        let place = cursor.clone();
        let to = parse_point(&mut cursor)?;
        if from.0 != to.0 && from.1 != to.1 {
            return Err(Error::at(
                place.rest(),
                "this stretch is diagonal, but rock runs only across or down",
            ));
        }
        // Real paths often go up a wall and straight back down.
        if before != Some(to) {
            push(rocks, Rock::between(from, to))?;
        }
        (before, from) = (Some(from), to);
    }
    Ok(())
}

/// The longest scans have 16 million stretches, which not every process has room for.
#[inline(always)]
fn push(rocks: &mut Vec<Rock>, rock: Rock) -> Result<(), Error> {
    if rocks.len() == rocks.capacity() && rocks.try_reserve(1).is_err() {
        return Err(Error::new("ran out of memory for the scan's rock"));
    }
    rocks.push(rock);
    Ok(())
}

#[inline(always)]
fn parse_point(cursor: &mut Cursor<'_>) -> Result<(i32, i32), Error> {
    let x = cursor.integer()?;
    cursor.expect(",")?;
    let place = cursor.clone();
    match cursor.integer()? {
        y @ 0..=DEEPEST => Ok((x, y)),
        ..0 => Err(Error::at(place.rest(), "this rock is above the source: y cannot be negative")),
        _ => Err(Error::at(
            place.rest(),
            format_args!("this rock is deeper than the limit of {DEEPEST}"),
        )),
    }
}
