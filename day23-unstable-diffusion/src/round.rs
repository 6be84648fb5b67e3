//! A round on 256 tiles at a time. It has two passes, and the halo is filled before each.

use common::Bounds;
use fearless_simd::{Level, dispatch, prelude::*};

use crate::Grove;
use crate::diffusion::Diffusion;
use crate::halves::in_halves;
use crate::plane::{HALO, Plane};
use crate::plots::Plots;
use crate::propose::{EAST, NORTH, SOUTH, WEST};
use crate::sideways::{self, Plan};
use crate::tiles::{Tiles, from_north, from_south};
use crate::upright;

pub struct BitGrove {
    level: Level,
    pub plots: Plots,
    plans: Plane<Plan>,
}

impl BitGrove {
    pub fn new(level: Level, grove: &Grove) -> Self {
        let plots = dispatch!(level, simd => Plots::new(simd, grove));
        Self { level, plans: Plane::new(plots.elves.width, plots.elves.height), plots }
    }

    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, round: u64) -> bool {
        self.plots.make_room(simd);
        let (elves, plans) = (&mut self.plots.elves, &mut self.plans);
        if (elves.width, elves.height) != (plans.width, plans.height) {
            *plans = Plane::new(elves.width, elves.height);
        }
        share_elves(simd, elves);
        in_halves(
            simd,
            plans,
            #[inline(always)]
            |y, rows| match round % 4 {
                0 => sideways::step::<S, NORTH>(simd, elves, y, rows),
                1 => sideways::step::<S, SOUTH>(simd, elves, y, rows),
                2 => sideways::step::<S, WEST>(simd, elves, y, rows),
                _ => sideways::step::<S, EAST>(simd, elves, y, rows),
            },
        );
        share_plans(simd, plans);
        let moves = upright::anyone_moves(simd, elves, plans);
        in_halves(
            simd,
            elves,
            #[inline(always)]
            |y, rows| upright::step(simd, plans, y, rows),
        );
        moves
    }
}

impl Diffusion for BitGrove {
    fn play(&mut self, round: u64) -> bool {
        dispatch!(self.level, simd => self.play_with(simd, round))
    }

    fn bounds(&self) -> Bounds {
        dispatch!(self.level, simd => self.plots.bounds(simd))
    }
}

/// To propose, an elf in a plot's first or last row must see the next row of the neighbouring plot.
#[inline(always)]
fn share_elves<S: Simd>(simd: S, elves: &mut Plane<Tiles>) {
    for (halo, tiles) in elves.northern_halo(1) {
        halo.set(from_north(tiles.get(simd)));
    }
    for (halo, tiles) in elves.southern_halo(1) {
        halo.set(from_south(tiles.get(simd)));
    }
}

/// An elf that leaves its plot can be stopped by one that comes towards it from two rows away.
#[inline(always)]
fn share_plans<S: Simd>(simd: S, plans: &mut Plane<Plan>) {
    for (halo, tiles) in plans.northern_halo(HALO) {
        halo.southward.set(from_north(tiles.southward.get(simd)));
    }
    for (halo, tiles) in plans.southern_halo(HALO) {
        halo.northward.set(from_south(tiles.northward.get(simd)));
    }
}
