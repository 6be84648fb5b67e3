use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use common::thorough::{is_thorough, some_of};
use common::view::Part;
use common::{Point, simd_levels};
use fastrand::Rng;
use fearless_simd::Fallback;
use itertools::{Itertools, iproduct};

use super::*;
use crate::diffusion::Diffusion;
use crate::plane::Plane;
use crate::tiles::Tiles;

const EXAMPLE: &str = include_str!("../example.txt");

fn random_grove(random: &mut Rng, width: usize, height: usize, percent: u8) -> Grove {
    let mut tile = |first: bool| if first || random.u8(..100) < percent { '#' } else { '.' };
    parse(&(0..height).map(|y| (0..width).map(|x| tile(x + y == 0)).join("")).join("\n")).unwrap()
}

/// Checks after every round that the rows, and the plots at every level, equal the reference.
fn compare(grove: &Grove, rounds: u64) {
    let (mut elves, mut rows) = (Elves::new(grove), Rows::new(grove.places()));
    let mut tuned =
        simd_levels().into_iter().map(|level| BitGrove::new(level, grove)).collect_vec();
    for round in 0..rounds {
        let moved = elves.play(round);
        assert!(
            rows.play(round) == moved && rows.elves().collect::<HashSet<_>>() == elves.0,
            "round {round}"
        );
        for bits in &mut tuned {
            assert_eq!((bits.play(round), bits.bounds()), (moved, elves.bounds()), "round {round}");
            assert!(elves.0.iter().all(|&elf| bits.plots.has_elf(elf)), "round {round}");
        }
        if !moved {
            break;
        }
    }
    for bits in tuned {
        assert_eq!(
            bits.bounds().points().filter(|&at| bits.plots.has_elf(at)).count(),
            elves.0.len()
        );
    }
}

fn after(picture: &str, rounds: u64) -> Vec<(i64, i64)> {
    let mut elves = Elves::new(&parse(picture).unwrap());
    (0..rounds).for_each(|round| _ = elves.play(round));
    elves.0.iter().map(|elf| (elf.x, elf.y)).sorted().collect()
}

#[test]
fn the_first_direction_goes_to_the_end_of_the_list() {
    assert_eq!(after("##", 1), [(0, -1), (1, -1)]);
    assert_eq!(after("##", 2), [(0, 0), (1, 0)]);
    assert_eq!(after("##", 3), [(-1, 0), (2, 0)]);
    assert_eq!(after("##", 4), after("##", 3));
}

#[test]
fn elves_that_propose_the_same_tile_stay() {
    assert_eq!(after("#\n#\n.\n#\n#", 1), [(0, -1), (0, 1), (0, 3), (0, 5)]);
}

#[test]
fn settled_groves_end_in_the_first_round() {
    for (picture, empty) in [("#", 0), ("....\n.#.#\n....\n.#..", 6)] {
        let grove = parse(picture).unwrap();
        assert_eq!((part1(&grove), part2(&grove).unwrap()), (empty, 1));
    }
}

#[test]
fn bit_planes_agree_with_the_reference_at_every_plot_size() {
    let mut random = Rng::with_seed(23);
    let sides = [1, 16, 17, 28, 29, 42, 43, 58, 65];
    for (width, height) in some_of(iproduct!(sides, sides)) {
        let percent = random.u8(5..=70);
        compare(&random_grove(&mut random, width, height, percent), 24);
    }
}

#[test]
fn bit_planes_agree_with_the_reference_until_the_elves_settle() {
    let mut random = Rng::with_seed(24);
    for (width, height, percent) in
        some_of([(8, 8, 50), (25, 25, 100), (200, 1, 100), (1, 200, 100), (90, 5, 60)])
    {
        compare(&random_grove(&mut random, width, height, percent), u64::MAX);
    }
}

/// The threads that run a pass over a plane. Each waits for another, so that a quick one cannot
/// take both halves.
fn threads_in_a_pass(mut plane: Plane<Tiles>) -> usize {
    let (threads, arrival) = (Mutex::new(HashSet::new()), Condvar::new());
    halves::in_halves(Fallback::new(), &mut plane, |_, _| {
        let mut threads = threads.lock().unwrap();
        threads.insert(thread::current().id());
        arrival.notify_all();
        // The limit only turns a hang into a failure.
        drop(arrival.wait_timeout_while(threads, Duration::from_secs(60), |all| all.len() < 2));
    });
    threads.into_inner().unwrap().len()
}

#[test]
fn two_threads_agree_with_the_reference() {
    let grove = random_grove(&mut Rng::with_seed(25), 720, 720, 20);
    halves::in_pool(|| {
        assert_eq!(threads_in_a_pass(BitGrove::new(Level::new(), &grove).plots.elves), 2);
        if is_thorough() {
            compare(&grove, 4);
        }
    });
}

#[test]
fn only_a_large_grove_gets_a_second_thread() {
    let has_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    for (side, is_shared) in [(316, false), (317, has_cores)] {
        let grove = random_grove(&mut Rng::with_seed(27), side, side, 100);
        let index = halves::with_two_threads(&grove, rayon_core::current_thread_index);
        assert_eq!(index.is_some(), is_shared, "{side}");
    }
}

#[test]
fn elves_that_never_settle_are_given_up_on() {
    struct Restless;
    impl Diffusion for Restless {
        fn play(&mut self, _: u64) -> bool {
            true
        }

        fn bounds(&self) -> common::Bounds {
            Point::default().into()
        }
    }
    assert!(first_still_round(Restless).unwrap_err().to_string().starts_with("gave up"));
}

#[test]
fn a_grove_needs_an_elf_and_a_size_within_the_limit() {
    assert_eq!(parse("..\n..").unwrap_err().to_string(), "the grove has no elves");
    assert_eq!(parse(&"#".repeat(2000)).unwrap().elves, 2000);
    assert!(parse(&"#".repeat(2001)).is_err());
}

#[test]
fn any_text_is_parsed_or_refused() {
    let (mut random, pieces) =
        (Rng::with_seed(26), ["#", ".#", ".", "\n", "\r", " ", "é", "\u{a0}"]);
    for _ in 0..20_000 {
        let text = (0..random.usize(..9)).map(|_| random.choice(pieces).unwrap()).join("");
        match parse(&text) {
            Ok(grove) => assert_eq!(grove.elves, text.matches('#').count() as u64),
            Err(error) => assert!(error.offset_in(&text).is_some() || !text.contains('#')),
        }
    }
}

#[test]
fn the_animation_ends_on_the_answer() {
    for (part, answer) in [(Part::One, 110), (Part::Two, 20)] {
        let mut view = animation(EXAMPLE, part).unwrap();
        let expected = view.expected_steps();
        let steps = (0..).take_while(|_| view.step().unwrap()).count() as u64;
        assert_eq!(expected, (part == Part::One).then_some(steps));
        assert_eq!(view.count().0, answer);
    }
}

#[test]
fn an_elf_that_has_just_moved_looks_different() {
    let mut view = animation("#\n#\n.\n#\n#", Part::Two).unwrap();
    view.step().unwrap();
    let (moved, stayed) = (view.tile(Point::new(0, -1)), view.tile(Point::new(0, 1)));
    assert!(moved.symbol == stayed.symbol && moved.colour != stayed.colour);
}
