//! Reads the scan's paths as stretches of rock.

use common::Error;
use common::parse::Cursor;

use crate::repeats::fresh_lines;
use crate::rock::Rock;

/// A cave this deep holds more than 2³² grains, and takes 600 MB to fill one by one.
const DEEPEST: i32 = 70_000;

/// A point's `x` and `y`, and the text after it.
type Read<'a> = ((i32, i32), &'a str);

pub fn rocks(scan: &str) -> Result<Vec<Rock>, Error> {
    let mut rocks: Vec<Rock> = Vec::with_capacity(512);
    for line in fresh_lines(scan) {
        path(line, &mut rocks)?;
    }
    if rocks.is_empty() {
        return Err(Error::new("the scan has no rock paths"));
    }
    Ok(rocks)
}

/// Real paths are mostly combs, which go a little way along a shelf, up a wall and back down it,
/// over and over. So we skip the way back, and join the pieces of the shelf into one stretch.
#[inline(never)]
fn path(line: &str, rocks: &mut Vec<Rock>) -> Result<(), Error> {
    if Cursor::new(line).is_done() {
        return Ok(());
    }
    let (mut from, mut rest) = point(line)?;
    let (mut shelf, mut before, earlier_rocks) = (Rock::between(from, from), from, rocks.len());
    while let Some(place) = arrow(rest)? {
        let to;
        (to, rest) = point(place)?;
        if from.1 == to.1 {
            if shelf.top != to.1 || !(shelf.left..=shelf.right).contains(&from.0) {
                if shelf.left < shelf.right {
                    push(rocks, shelf)?;
                }
                shelf = Rock::between(from, from);
            }
            (shelf.left, shelf.right) = (shelf.left.min(to.0), shelf.right.max(to.0));
        } else if from.0 != to.0 {
            let why = "this stretch is diagonal, but rock runs only across or down";
            return Err(Error::at(place.trim_start(), why));
        } else if to != before {
            push(rocks, Rock::between(from, to))?;
        }
        (before, from) = (from, to);
    }
    // A shelf of one tile is the end of some wall, unless it is all that the path has.
    if shelf.left < shelf.right || rocks.len() == earlier_rocks {
        push(rocks, shelf)
    } else {
        Ok(())
    }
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

/// The text after an arrow, or `None` at the end of the line.
#[inline(always)]
fn arrow(text: &str) -> Result<Option<&str>, Error> {
    if let Some(rest) = text.strip_prefix(" -> ") {
        return Ok(Some(rest));
    }
    let mut cursor = Cursor::new(text);
    if cursor.is_done() { Ok(None) } else { cursor.expect("->").map(|()| Some(cursor.rest())) }
}

#[inline(always)]
fn point(text: &str) -> Result<Read<'_>, Error> {
    usual_point(text).map_or_else(|| any_point(text), Ok)
}

/// A real scan's points all have three digits, a comma, and one to three more. Such a point fits one
/// word, is read with no loop, and needs no check of its range.
///
/// ```text
/// text       4 9 8 , 5 2 ␣ -
/// pattern    0 0 0 , 0 0 0 0
/// digits     4 9 8 0 5 2 ? ?     where they match, XOR leaves a digit's value, or 0 for the comma
/// misfits    . . . . . . x x     so the point is six bytes long
/// ```
#[inline(always)]
fn usual_point(text: &str) -> Option<Read<'_>> {
    const PATTERN: u64 = u64::from_le_bytes(*b"000,0000");
    // Adding this sets the top bit of any byte above 9, and of the comma's byte if it is above 0.
    const HEADROOM: u64 = u64::from_le_bytes([118, 118, 118, 127, 118, 118, 118, 118]);
    const TOP_BITS: u64 = u64::from_le_bytes([128; 8]);

    let word = match text.as_bytes().first_chunk() {
        Some(&eight) => u64::from_le_bytes(eight),
        None => text.bytes().rev().fold(0, |word, byte| word << 8 | u64::from(byte)),
    };
    let digits = word ^ PATTERN;
    let misfits = (digits.wrapping_add(HEADROOM) | digits) & TOP_BITS;
    let length @ 5..=7 = misfits.trailing_zeros() / 8 else { return None };
    // Each number is read from the three bytes before its end. For a short `y`, those include the
    // comma's 0, and we clear the digits of `x` before that.
    let number = |three: u64| {
        let [hundreds, tens, ones, ..] = three.to_le_bytes().map(i32::from);
        100 * hundreds + 10 * tens + ones
    };
    let (x, y) = (number(digits), number((digits & !0xff_ffff) >> (8 * (length - 3))));
    Some(((x, y), text.get(length as usize..)?))
}

/// This reads every other point, and finds every fault.
#[inline(never)]
fn any_point(text: &str) -> Result<Read<'_>, Error> {
    let mut cursor = Cursor::new(text);
    let x = cursor.integer()?;
    cursor.expect(",")?;
    let place = cursor.rest();
    match cursor.integer()? {
        y @ 0..=DEEPEST => Ok(((x, y), cursor.rest())),
        ..0 => Err(Error::at(place, "this rock is above the source: y cannot be negative")),
        _ => Err(Error::at(place, format_args!("this rock is deeper than the limit of {DEEPEST}"))),
    }
}
