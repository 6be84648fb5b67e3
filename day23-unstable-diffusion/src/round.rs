//! A round as bitwise operations, on 256 tiles at a time.

use common::Bounds;
use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use crate::Grove;
use crate::diffusion::Diffusion;
use crate::plane::Plane;
use crate::plots::Plots;

pub struct BitGrove {
    level: Level,
    pub plots: Plots,
    /// The elves that propose to go north, south, west and east.
    proposals: [Plane; 4],
}

impl BitGrove {
    pub fn new(level: Level, grove: &Grove) -> Self {
        let plots = Plots::new(grove);
        Self { level, proposals: blank_proposals(&plots.elves), plots }
    }

    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, round: u64) -> bool {
        self.plots.make_room(simd);
        let (elves, proposals) = (&mut self.plots.elves, &mut self.proposals);
        if (elves.width, elves.height) != (proposals[0].width, proposals[0].height) {
            *proposals = blank_proposals(elves);
        }
        elves.copy_from_west::<S, 1>(simd);
        elves.copy_from_east::<S, 1>(simd);
        elves.copy_from_north::<S, 1>(simd);
        elves.copy_from_south::<S, 1>(simd);
        match round % 4 {
            0 => propose::<S, 0>(simd, elves, proposals),
            1 => propose::<S, 1>(simd, elves, proposals),
            2 => propose::<S, 2>(simd, elves, proposals),
            _ => propose::<S, 3>(simd, elves, proposals),
        }
        let [north, south, west, east] = proposals;
        north.copy_from_south::<S, 2>(simd);
        south.copy_from_north::<S, 2>(simd);
        west.copy_from_east::<S, 2>(simd);
        east.copy_from_west::<S, 2>(simd);
        step(simd, elves, proposals)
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

fn blank_proposals(elves: &Plane) -> [Plane; 4] {
    std::array::from_fn(|_| Plane::new(elves.width, elves.height))
}

/// The first half of a round. `FIRST` is a constant so that the order costs nothing.
#[inline(always)]
fn propose<S: Simd, const FIRST: usize>(simd: S, elves: &Plane, proposals: &mut [Plane; 4]) {
    let (width, pitch) = (elves.width, elves.pitch());
    for y in 0..elves.height {
        let start = elves.start(y);
        let [above, level, below] = [start - pitch, start, start + pitch]
            .map(|start| &elves.tiles[start - 1..][..width + 2]);
        let proposals = proposals.each_mut().map(|plane| &mut plane.tiles[start..][..width]);
        for x in 0..width {
            let (nw, n, ne) = (above[x].get(simd), above[x + 1].get(simd), above[x + 2].get(simd));
            let (w, elf, e) = (level[x].get(simd), level[x + 1].get(simd), level[x + 2].get(simd));
            let (sw, s, se) = (below[x].get(simd), below[x + 1].get(simd), below[x + 2].get(simd));
            let taken = [nw | n | ne, sw | s | se, nw | w | sw, ne | e | se];

            let mut undecided = elf & (taken[0] | taken[1] | w | e);
            for turn in 0..4 {
                let side = (FIRST + turn) % 4;
                proposals[side][x].set(undecided & !taken[side]);
                undecided &= taken[side];
            }
        }
    }
}

/// The second half. Only elves that face each other can propose the same tile: one from the side
/// would have seen the other, and not proposed it. Says whether any elf moved.
#[inline(always)]
fn step<S: Simd>(simd: S, elves: &mut Plane, [north, south, west, east]: &[Plane; 4]) -> bool {
    let (width, pitch) = (elves.width, elves.pitch());
    let mut moved = u16x16::splat(simd, 0);
    for y in 0..elves.height {
        let start = elves.start(y);
        let north =
            [start, start + pitch, start + 2 * pitch].map(|start| &north.tiles[start..][..width]);
        let south =
            [start, start - pitch, start - 2 * pitch].map(|start| &south.tiles[start..][..width]);
        let (west, east) =
            (&west.tiles[start..][..width + 2], &east.tiles[start - 2..][..width + 2]);
        let row = &mut elves.tiles[start..][..width];
        for x in 0..width {
            let n = [north[0][x].get(simd), north[1][x].get(simd), north[2][x].get(simd)];
            let s = [south[0][x].get(simd), south[1][x].get(simd), south[2][x].get(simd)];
            let w = [west[x].get(simd), west[x + 1].get(simd), west[x + 2].get(simd)];
            let e = [east[x + 2].get(simd), east[x + 1].get(simd), east[x].get(simd)];
            let changed = changes(n, s) | changes(w, e);
            let elves = row[x].get(simd);
            row[x].set(elves ^ changed);
            moved |= changed;
        }
    }
    moved.simd_ne(0).any_true()
}

/// The tiles that an elf enters or leaves along one axis. For each direction it takes the proposals
/// made on the tile, one tile before it, and two tiles before it.
#[inline(always)]
fn changes<S: Simd>(one_way: [u16x16<S>; 3], other_way: [u16x16<S>; 3]) -> u16x16<S> {
    let enters = one_way[1] ^ other_way[1];
    let leaves = (one_way[0] & !other_way[2]) | (other_way[0] & !one_way[2]);
    enters | leaves
}
