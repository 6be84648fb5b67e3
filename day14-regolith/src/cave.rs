//! The parsed input.

use common::parse::Cursor;
use common::{Error, Point};

use crate::repeats::fresh_lines;
use crate::rock::{self, Rock};

pub const SOURCE: Point = Point::new(500, 0);

/// A cave this deep holds more than 2³² grains, and takes 600 MB to fill one by one.
const DEEPEST: i32 = 70_000;

/// The rock that the scan found.
#[derive(Debug)]
pub struct Cave {
    /// Only what is near enough to the source to meet sand.
    pub(crate) rocks: Vec<Rock>,
    /// The `y` of the lowest rock, however far away.
    pub(crate) lowest: i64,
}

impl Cave {
    pub(crate) fn parse(input: &str) -> Result<Self, Error> {
        let mut rocks: Vec<Rock> = Vec::with_capacity(512);
        for line in fresh_lines(input) {
            parse_path(line, &mut rocks)?;
        }
        let lowest = rocks.iter().map(|rock| rock.bottom).max();
        let lowest = lowest.ok_or_else(|| Error::new("the scan has no rock paths"))?;

        // Sand moves at most one column for each row that it falls.
        let (source, reach) = (SOURCE.x as i32, lowest + 2);
        rocks.retain_mut(|rock| rock.clip(source - reach, source + reach));
        Ok(Self { rocks: rock::merge_if_many(rocks), lowest: lowest.into() })
    }

    pub(crate) fn floor(&self) -> i64 {
        self.lowest + 2
    }
}

fn parse_path(line: &str, rocks: &mut Vec<Rock>) -> Result<(), Error> {
    let mut cursor = Cursor::new(line);
    if cursor.is_done() {
        return Ok(());
    }
    let mut from = parse_point(&mut cursor)?;
    if cursor.is_done() {
        rocks.push(Rock::between(from, from));
    }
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
        rocks.push(Rock::between(from, to));
        from = to;
    }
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
