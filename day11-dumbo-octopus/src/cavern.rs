//! The two questions, asked of any way to step the octopuses.

use common::{Error, Grid};

pub const PART1_STEPS: u64 = 100;

/// The octopus-steps that part 2 may spend. On 100 × 100 this allows 743,162 steps, enough to
/// prove a cycle of 200,000. Few random grids have a longer one.
const MOST_WORK: u64 = 10_000_000_000;

/// Octopuses that can be stepped.
pub trait Cavern: Clone {
    /// Plays one step and counts its flashes.
    fn step(&mut self) -> u64;

    /// Plays one step and says whether all these octopuses flashed, which may need no counting.
    #[inline(always)]
    fn step_as_one(&mut self, octopuses: u64) -> bool {
        self.step() == octopuses
    }

    fn has_same_energy(&self, other: &Self) -> bool;
}

#[inline(always)]
pub fn count_flashes(mut cavern: impl Cavern) -> u64 {
    let mut flashes = 0;
    for _ in 0..PART1_STEPS {
        flashes += cavern.step();
    }
    flashes
}

#[inline(always)]
pub fn first_synchronised_step(cavern: impl Cavern, grid: &Grid<u8>) -> Result<u64, Error> {
    let mut watch = Watch::new(cavern, grid);
    while !watch.step()? {}
    Ok(watch.steps)
}

/// Waits for all to flash at once. Many caverns never do, so it also looks for a cycle by Brent's
/// method: keep the state of the last step that was a power of two, and see if it comes back.
pub struct Watch<C> {
    pub cavern: C,
    pub steps: u64,
    pub most_steps: u64,
    octopuses: u64,
    kept: C,
    kept_at: u64,
}

impl<C: Cavern> Watch<C> {
    #[inline(always)]
    pub fn new(cavern: C, grid: &Grid<u8>) -> Self {
        let (width, height) = (grid.width() as u64, grid.height() as u64);
        // The margin stands for a step's fixed costs, which would rule a small or thin grid.
        let most_steps = MOST_WORK / ((width + 16) * (height + 16));
        Self {
            kept: cavern.clone(),
            cavern,
            steps: 0,
            most_steps,
            octopuses: width * height,
            kept_at: 0,
        }
    }

    /// Plays one step and says whether every octopus flashed.
    #[inline(always)]
    pub fn step(&mut self) -> Result<bool, Error> {
        self.steps += 1;
        if self.cavern.step_as_one(self.octopuses) {
            return Ok(true);
        }
        if self.cavern.has_same_energy(&self.kept) {
            return Err(never(self.steps - self.kept_at));
        }
        if self.steps >= self.most_steps {
            return Err(gave_up(self.steps));
        }
        if self.steps.is_power_of_two() {
            (self.kept, self.kept_at) = (self.cavern.clone(), self.steps);
        }
        Ok(false)
    }
}

#[cold]
fn never(cycle: u64) -> Error {
    Error::new(format_args!(
        "no answer: the octopuses never all flash at once, but repeat a cycle of {cycle} steps"
    ))
}

#[cold]
fn gave_up(steps: u64) -> Error {
    Error::new(format_args!(
        "gave up after {steps} steps, the limit for a grid of this size: the octopuses have neither synchronised nor repeated yet"
    ))
}
