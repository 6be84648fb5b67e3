//! Each grain resumes from the path of the one before.

use crate::cave::Cave;
use crate::solid::{Bottom, Grain, Solid};

pub fn count_grains(cave: &Cave, bottom: Bottom) -> u64 {
    Pour::new(cave, bottom).count() as u64
}

/// Yields each grain as it comes to rest.
pub struct Pour {
    pub solid: Solid,
    /// A stack with a place for each row. Its length is kept apart, where it stays in a register.
    path: Box<[Grain]>,
    length: usize,
}

impl Pour {
    #[inline(always)]
    pub fn new(cave: &Cave, bottom: Bottom) -> Self {
        let solid = Solid::new(cave, bottom);
        let source = solid.new_grain();
        let path = vec![source.unwrap_or_default(); solid.abyss + 1].into();
        Self { solid, path, length: source.is_some().into() }
    }

    /// The falling sand, from the source down.
    pub fn stream(&self) -> &[Grain] {
        &self.path[..self.length]
    }
}

impl Iterator for Pour {
    type Item = Grain;

    #[inline(always)]
    fn next(&mut self) -> Option<Grain> {
        let mut grain = *self.stream().last()?;
        // A path that fills the stack has reached the abyss.
        while let Some(slot) = self.path.get_mut(self.length) {
            let Some(next) = self.solid.fall(grain) else {
                self.solid.rest(grain);
                self.length -= 1;
                return Some(grain);
            };
            (grain, *slot) = (next, next);
            self.length += 1;
        }
        None
    }
}
