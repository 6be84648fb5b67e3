//! A round as bitwise operations, on 256 tiles at a time.

use common::Bounds;
use fearless_simd::{Level, dispatch, prelude::*, u16x16};
use itertools::izip;

use crate::Grove;
use crate::diffusion::Diffusion;
use crate::halves::in_halves;
use crate::plane::{HALO, Plane, Tiles};
use crate::plots::Plots;

const NORTH: usize = 0;
const SOUTH: usize = 1;
const WEST: usize = 2;
const EAST: usize = 3;

/// The elves that propose to go in each direction.
type Proposals = [Tiles; 4];

pub struct BitGrove {
    level: Level,
    pub plots: Plots,
    proposals: Plane<Proposals>,
}

impl BitGrove {
    pub fn new(level: Level, grove: &Grove) -> Self {
        let plots = dispatch!(level, simd => Plots::new(simd, grove));
        Self { level, proposals: Plane::new(plots.elves.width, plots.elves.height), plots }
    }

    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, round: u64) -> bool {
        self.plots.make_room(simd);
        let (elves, proposals) = (&mut self.plots.elves, &mut self.proposals);
        if (elves.width, elves.height) != (proposals.width, proposals.height) {
            *proposals = Plane::new(elves.width, elves.height);
        }
        share_elves(simd, elves);
        in_halves(
            simd,
            proposals,
            #[inline(always)]
            |start, slots| match round % 4 {
                0 => propose::<S, NORTH>(simd, elves, start, slots),
                1 => propose::<S, SOUTH>(simd, elves, start, slots),
                2 => propose::<S, WEST>(simd, elves, start, slots),
                _ => propose::<S, EAST>(simd, elves, start, slots),
            },
        );
        share_proposals(simd, proposals);
        in_halves(
            simd,
            elves,
            #[inline(always)]
            |start, slots| step(simd, proposals, start, slots),
        );
        anyone_moves(simd, proposals)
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

/// Shows each plot the ring of tiles around it. The sides go first, so that the rows which are
/// copied above and below bring the corners with them.
#[inline(always)]
fn share_elves<S: Simd>(simd: S, elves: &mut Plane<Tiles>) {
    for y in 0..elves.height {
        if let [_, west, first, .., last, east, _] = elves.row_and_halo(y) {
            (*west, *east) = (last.of_west(simd), first.of_east(simd));
        }
    }
    for (halo, tiles) in elves.northern_halo(1) {
        *halo = tiles.of_north(simd);
    }
    for (halo, tiles) in elves.southern_halo(1) {
        *halo = tiles.of_south(simd);
    }
}

/// The first half of a round, for the slots from `start` on. `FIRST` is a constant so that the
/// order costs nothing.
#[inline(always)]
fn propose<S: Simd, const FIRST: usize>(
    simd: S,
    elves: &Plane<Tiles>,
    start: usize,
    proposals: &mut [Proposals],
) {
    let pitch = elves.pitch();
    let triples = |start: usize| elves.slots[start - 1..].windows(3);
    let rows = (triples(start - pitch), triples(start), triples(start + pitch));
    for (proposals, above, level, below) in izip!(proposals, rows.0, rows.1, rows.2) {
        let (nw, n, ne) = (above[0].get(simd), above[1].get(simd), above[2].get(simd));
        let (w, elf, e) = (level[0].get(simd), level[1].get(simd), level[2].get(simd));
        let (sw, s, se) = (below[0].get(simd), below[1].get(simd), below[2].get(simd));
        let taken = [nw | n | ne, sw | s | se, nw | w | sw, ne | e | se];

        let [first, second, third, last] =
            [FIRST, (FIRST + 1) % 4, (FIRST + 2) % 4, (FIRST + 3) % 4];
        let has_company = taken[second] | taken[third] | taken[last];
        proposals[first].set(elf & !taken[first] & has_company);
        let mut undecided = elf & taken[first];
        for side in [second, third, last] {
            proposals[side].set(undecided & !taken[side]);
            undecided &= taken[side];
        }
    }
}

/// Shows each plot the elves that head for it from up to two tiles away: one that leaves the plot
/// can be stopped by one that far out. Both slots of a gap are needed for both rows, but the row
/// before reads only their `WEST`, and the row after only their `EAST`.
#[inline(always)]
fn share_proposals<S: Simd>(simd: S, proposals: &mut Plane<Proposals>) {
    let width = proposals.width;
    for y in 0..proposals.height {
        let row = proposals.row_and_halo(y);
        for x in 0..HALO {
            row[x][EAST] = row[x + width][EAST].of_west(simd);
            row[HALO + x + width][WEST] = row[HALO + x][WEST].of_east(simd);
        }
    }
    for (halo, tiles) in proposals.northern_halo(HALO) {
        halo[SOUTH] = tiles[SOUTH].of_north(simd);
    }
    for (halo, tiles) in proposals.southern_halo(HALO) {
        halo[NORTH] = tiles[NORTH].of_south(simd);
    }
}

/// The second half. An elf that crosses the line between two tiles flips both.
#[inline(always)]
fn step<S: Simd>(simd: S, proposals: &Plane<Proposals>, start: usize, elves: &mut [Tiles]) {
    let pitch = proposals.pitch();
    let from = |start: usize| proposals.slots[start..].iter();
    let above = from(start - 2 * pitch).zip(from(start - pitch));
    let below = from(start + pitch).zip(from(start + 2 * pitch));
    let level = proposals.slots[start - 1..].windows(4);

    let first = &proposals.slots[start - 2..][..4];
    let mut west = crossings(simd, [&first[0], &first[1], &first[2], &first[3]], EAST, WEST);
    for (elves, level, above, below) in izip!(elves, level, above, below) {
        let north = crossings(simd, [above.0, above.1, &level[1], below.0], SOUTH, NORTH);
        let south = crossings(simd, [above.1, &level[1], below.0, below.1], SOUTH, NORTH);
        let east = crossings(simd, [&level[0], &level[1], &level[2], &level[3]], EAST, WEST);
        elves.set(elves.get(simd) ^ north ^ south ^ west ^ east);
        west = east;
    }
}

/// Where an elf crosses the middle of four tiles in a line. Only one that faces it can propose the
/// same tile: one from the side would have seen it, and gone elsewhere.
///
/// ```text
/// a   b | c   d
///     > |     <     b goes on to c, unless d comes back to it
/// >     | <         c goes back to b, unless a comes on to it
/// ```
#[inline(always)]
fn crossings<S: Simd>(simd: S, [a, b, c, d]: [&Proposals; 4], on: usize, back: usize) -> u16x16<S> {
    (b[on].get(simd) & !d[back].get(simd)) | (c[back].get(simd) & !a[on].get(simd))
}

/// Looks for a tile that just one elf proposes. Most rounds have one in the first vector.
#[inline(always)]
fn anyone_moves<S: Simd>(simd: S, proposals: &Plane<Proposals>) -> bool {
    let (slots, pitch) = (&proposals.slots, proposals.pitch());
    for y in 0..proposals.height {
        for i in proposals.start(y)..proposals.start(y) + proposals.width {
            let vertical = slots[i - pitch][SOUTH].get(simd) ^ slots[i + pitch][NORTH].get(simd);
            let horizontal = slots[i - 1][EAST].get(simd) ^ slots[i + 1][WEST].get(simd);
            if (vertical | horizontal).simd_ne(0).any_true() {
                return true;
            }
        }
    }
    false
}
