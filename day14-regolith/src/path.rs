//! Grain by grain, but each follows the one before until just before that came to rest. Keeping
//! that path on a stack makes a grain cost two moves instead of its depth.

use common::{Error, Point};

use crate::cave::{Bottom, Cave, SOURCE};
use crate::solid::Solid;

pub fn count_grains(cave: &Cave, bottom: Bottom) -> Result<u64, Error> {
    let (mut pour, mut grains) = (Pour::new(cave, bottom)?, 0);
    while pour.next_grain(cave)?.is_some() {
        grains += 1;
    }
    Ok(grains)
}

pub struct Pour {
    pub solid: Solid,
    /// The falling sand, from the source down.
    pub stream: Vec<Point>,
    /// A grain in this row has nothing left to land on.
    abyss: i64,
}

impl Pour {
    pub fn new(cave: &Cave, bottom: Bottom) -> Result<Self, Error> {
        let mut solid = Solid::new(cave);
        let mut stream = Vec::with_capacity(cave.floor() as usize);
        if !solid.stops(cave, SOURCE)? {
            stream.push(SOURCE);
        }
        let abyss = if bottom == Bottom::Floor { cave.floor() } else { cave.bounds.max.y };
        Ok(Self { solid, stream, abyss })
    }

    /// Where the next grain comes to rest, unless it escapes or the source is buried.
    #[inline(always)]
    pub fn next_grain(&mut self, cave: &Cave) -> Result<Option<Point>, Error> {
        let Some(&(mut grain)) = self.stream.last() else { return Ok(None) };
        'falling: while grain.y < self.abyss {
            for x in [0, -1, 1] {
                let next = Point::new(grain.x + x, grain.y + 1);
                if !self.solid.stops(cave, next)? {
                    self.stream.push(next);
                    grain = next;
                    continue 'falling;
                }
            }
            self.solid.rest(grain);
            return Ok(self.stream.pop());
        }
        Ok(None)
    }
}
