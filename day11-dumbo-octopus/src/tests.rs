use common::thorough::some_of;
use common::view::Part;
use common::{Point, simd_levels};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::*;
use crate::cavern::{Cavern, Watch};

const EXAMPLE: &str = include_str!("../example.txt");

fn grid(width: usize, height: usize, mut energy: impl FnMut(usize, usize) -> u8) -> Grid<u8> {
    let mut rows = (0..height).map(|y| (0..width).map(|x| energy(x, y)).join(""));
    parse(&rows.join("\n")).unwrap()
}

#[test]
fn a_flash_feeds_its_neighbours_once() {
    let mut octopuses = Octopuses::new(&parse("986\n271").unwrap());
    assert_eq!(octopuses.step(), 3);
    assert_eq!(octopuses.energy, parse("009\n604").unwrap());
    assert_eq!(octopuses.step(), 1);
    assert_eq!(octopuses.energy, parse("120\n726").unwrap());
}

#[test]
fn unusual_grids_have_their_answers() {
    for (grid, flashes, step) in [
        (grid(10, 10, |_, _| 0), 1000, 10),
        (grid(1, 1, |_, _| 7), 10, 3),
        (grid(12, 11, |_, _| 9), 1320, 1),
        (grid(40, 30, |_, _| 9), 12_000, 1),
    ] {
        assert_eq!((part1(&grid), part2(&grid).unwrap()), (flashes, step));
        assert_eq!((part1_reference(&grid), part2_reference(&grid).unwrap()), (flashes, step));
    }
}

#[test]
fn a_cycle_is_proved_and_measured() {
    let grid = parse("05").unwrap();
    for error in [part2(&grid), part2_reference(&grid)].map(Result::unwrap_err) {
        assert!(error.to_string().ends_with("a cycle of 9 steps"), "{error}");
    }
}

#[test]
fn giving_up_does_not_claim_never() {
    let grid = parse(EXAMPLE).unwrap();
    let mut watch = Watch::new(Octopuses::new(&grid), &grid);
    watch.most_steps = 50;
    let error = std::iter::repeat_with(|| watch.step()).find_map(Result::err).unwrap().to_string();
    assert!(error.starts_with("gave up after 50 steps") && !error.contains("never"), "{error}");
}

#[test]
fn the_limit_allows_a_cycle_of_143_640_steps_that_starts_late() {
    /// Counts up to `start`, and then goes round. A real grid would take seconds.
    #[derive(Clone)]
    struct Lasso {
        start: u64,
        state: u64,
    }
    impl Cavern for Lasso {
        fn step(&mut self) -> u64 {
            self.state =
                if self.state + 1 < self.start + 143_640 { self.state + 1 } else { self.start };
            0
        }

        fn has_same_energy(&self, other: &Self) -> bool {
            self.state == other.state
        }
    }
    let grid = grid(100, 100, |_, _| 0);
    for (start, ending) in [(1 << 19, "a cycle of 143640 steps"), ((1 << 19) + 1, "repeated yet")] {
        let error = first_synchronised_step(Lasso { start, state: 0 }, &grid).unwrap_err();
        assert!(error.to_string().ends_with(ending), "{error}");
    }
}

#[test]
fn a_chain_of_flashes_winds_through_every_patch() {
    let on_chain = |x, y| y % 4 == 0 || x == if y % 8 < 4 { 99 } else { 0 };
    let grid =
        grid(100, 61, |x, y| if (x, y) == (99, 60) { 9 } else { 8 * u8::from(on_chain(x, y)) });
    let chain = iproduct!(0..100, 0..61).filter(|&(x, y)| on_chain(x, y)).count();
    assert_eq!(Quilt::new(Level::new(), &grid).step(), chain as u64);
}

#[test]
fn small_caverns_agree_with_the_reference_at_every_size_and_level() {
    let mut random = Rng::with_seed(11);
    for (width, height) in some_of(iproduct!(1..=13, 1..=12)) {
        let grid = grid(width, height, |_, _| random.u8(..10));
        let text = |answer: Result<u64, Error>| answer.map_err(|error| error.to_string());
        let expected = (part1_reference(&grid), text(part2_reference(&grid)));
        for level in simd_levels() {
            assert_eq!(
                (part1_at(level, &grid), text(part2_at(level, &grid))),
                expected,
                "{level:?} {grid:?}"
            );
        }
    }
}

#[test]
fn the_quilt_agrees_with_the_reference_at_every_seam_and_level() {
    let mut random = Rng::with_seed(12);
    for (width, height) in
        some_of(iproduct!([1, 13, 14, 15, 28, 29, 31, 32, 33, 70], [1, 7, 8, 9, 16, 17, 41]))
    {
        let lowest = random.u8(..6);
        let grid = grid(width, height, |_, _| random.u8(lowest..10));
        let mut octopuses = Octopuses::new(&grid);
        let mut quilts =
            simd_levels().into_iter().map(|level| Quilt::new(level, &grid)).collect_vec();
        for _ in 0..40 {
            let flashes = octopuses.step();
            for quilt in &mut quilts {
                assert_eq!(quilt.step(), flashes, "{grid:?}");
                assert!(octopuses.energy.iter().all(|(at, &energy)| quilt.energy(at) == energy));
            }
        }
    }
}

#[test]
fn the_size_limit_is_exact() {
    assert_eq!(parse(&"1".repeat(LONGEST_SIDE)).unwrap().width(), LONGEST_SIDE);
    assert!(parse(&"1".repeat(LONGEST_SIDE + 1)).is_err());
    assert!(parse(&"1\n".repeat(LONGEST_SIDE + 1)).is_err());
}

#[test]
fn any_text_is_parsed_or_refused_at_a_place() {
    let (mut random, pieces) =
        (Rng::with_seed(13), ["0", "99", "\n", "\r", " ", "é", "\u{a0}", "x"]);
    for _ in 0..20_000 {
        let text = (0..random.usize(..9)).map(|_| random.choice(pieces).unwrap()).join("");
        let error = parse(&text).err();
        assert!(
            error.is_none_or(|error| error.offset_in(&text).is_some() || text.trim().is_empty())
        );
    }
}

#[test]
fn the_animation_ends_on_the_answer() {
    for (part, answer) in [(Part::One, 1656), (Part::Two, 195)] {
        let mut view = animation(EXAMPLE, part).unwrap();
        assert_eq!(view.tile(Point::new(2, 0)).symbol, '8');
        let expected = view.expected_steps();
        let steps = (0..).take_while(|_| view.step().unwrap()).count() as u64;
        assert_eq!(expected, (part == Part::One).then_some(steps));
        assert_eq!(view.count().0, answer);
    }
}
