use std::collections::HashSet;

use common::thorough::{is_thorough, some_of};
use common::view::Part;
use common::{Bounds, Point, simd_levels};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::*;
use crate::cave::SOURCE;
use crate::path::Pour;
use crate::rows::{BAND_WORDS, Rows};

const EXAMPLE: &str = include_str!("../example.txt");

/// Both answers, on which every solver must agree.
fn answers(scan: &str) -> (u64, u64) {
    let mut cave = parse(scan).unwrap();
    let answers = (part1(&cave), part2(&cave));
    assert_eq!((part1_path(&cave).unwrap(), part2_path(&cave).unwrap()), answers, "{scan}");
    assert_eq!(
        (part1_reference(&cave).unwrap(), part2_reference(&cave).unwrap()),
        answers,
        "{scan}"
    );
    let rock = cave.rocks.iter().flat_map(|rock| rock.bounds().points()).collect();
    assert_eq!(fill::count_grains(&rock, cave.floor()), answers.1, "{scan}");
    // Small bands cut these caves as the real size cuts the largest.
    for band_words in [1, 7, BAND_WORDS] {
        cave.rows = Rows::new(&cave.rocks, cave.bounds, band_words);
        for level in simd_levels() {
            let swept = (way_out::count_grains(level, &cave), sweep::count_grains(level, &cave));
            assert_eq!(swept, answers, "{band_words} {level:?} {scan}");
        }
    }
    answers
}

/// The solvers share the parser, which skips, clips and merges. This one is given the tiles.
fn count_with_a_set(mut solid: HashSet<Point>, has_floor: bool) -> u64 {
    let (lowest, rocks) = (solid.iter().map(|rock| rock.y).max().unwrap(), solid.len());
    let mut path = Vec::from_iter((!solid.contains(&SOURCE)).then_some(SOURCE));
    while let Some(&grain) = path.last().filter(|grain| has_floor || grain.y <= lowest) {
        let mut below = [0, -1, 1].into_iter().map(|x| grain + Point::new(x, 1));
        match below.find(|at| at.y < lowest + 2 && !solid.contains(at)) {
            Some(next) => path.push(next),
            None => solid.extend(path.pop()),
        }
    }
    (solid.len() - rocks) as u64
}

fn check_random_cave(random: &mut Rng, paths: usize, depth: i64, longest: i64) {
    let (mut lines, mut solid) = (Vec::new(), HashSet::new());
    for _ in 0..paths {
        let y = random.i64(1..=depth);
        let mut path = vec![Point::new(500 + random.i64(-y - 4..=y + 4), y)];
        for _ in 0..random.usize(..4) {
            let (from, length) = (path[path.len() - 1], random.i64(-longest..=longest));
            let step = if random.u8(..3) > 0 {
                Point::new(length, 0)
            } else {
                Point::new(0, length.max(-from.y) / 2)
            };
            solid.extend(Bounds::around([from, from + step]).unwrap().points());
            path.push(from + step);
        }
        solid.insert(path[0]);
        let line = path.iter().map(|at| format!("{},{}", at.x, at.y)).join(" -> ");
        lines.extend(vec![line; random.usize(1..3)]);
    }
    random.shuffle(&mut lines);
    let mut rocks = parse(&lines.join("\n")).unwrap().rocks;
    rock::merge(&mut rocks);
    for at in (0..=depth).flat_map(|y| (500 - y..=500 + y).map(move |x| Point::new(x, y))) {
        assert_eq!(rock::covers(&rocks, at), solid.contains(&at), "{at:?}");
    }
    let expected = (count_with_a_set(solid.clone(), false), count_with_a_set(solid, true));
    assert_eq!(answers(&lines.join("\n")), expected, "{lines:?}");
}

#[test]
fn grains_go_down_then_left_then_right() {
    let cave = parse(EXAMPLE).unwrap();
    let mut pour = Pour::new(&cave, Bottom::Abyss).unwrap();
    let places = (0..5).map(|_| pour.next_grain(&cave).unwrap().unwrap()).map(|at| (at.x, at.y));
    assert_eq!(places.collect_vec(), [(500, 8), (499, 8), (501, 8), (500, 7), (498, 8)]);
}

#[test]
fn unusual_caves_have_their_answers() {
    for (scan, expected) in [
        ("500,0", (0, 0)),
        ("7,0", (0, 4)),
        ("499,1\n500,1\n501,1", (1, 1)),
        ("490,3 -> 510,3", (9, 9)),
        ("-2147483648,30 -> 2147483647,30", (900, 900)),
        ("2147483647,0 -> 2147483647,98", (0, 10_000)),
        ("\n  498 , 4->498,6 ->\t496,6 \r\n\n503,4 -> 502,4 -> 502,9 -> 494,9\n\n", (24, 93)),
    ] {
        assert_eq!(answers(scan), expected, "{scan}");
    }
}

#[test]
fn sand_passes_negative_x() {
    let cave = parse("-200,600 -> 1200,600").unwrap();
    assert_eq!((part1(&cave), part2(&cave)), (360_000, 360_000));
}

#[test]
fn counts_pass_32_bits() {
    assert_eq!(part2(&parse("500,70000").unwrap()), 70_002 * 70_002 - 1);
}

#[test]
fn the_widest_cave_is_swept_in_bands() {
    let (depth, bands) = if is_thorough() { (70_000, 100) } else { (14_000, 4) };
    let cave = parse(&format!("-{},{depth}\n{depth},{depth}", depth - 1000)).unwrap();
    assert!(cave.rows.bands() > bands);
    assert_eq!((part1(&cave), part2(&cave)), (0, (depth + 2) * (depth + 2) - 2));
}

#[test]
fn the_reference_gives_up_on_a_cave_too_deep_for_it() {
    for (scan, reason) in [("500,900", "after 10000 moves"), ("500,70000", "tiles")] {
        let error = reference::count_grains(&parse(scan).unwrap(), Bottom::Floor, 10_000);
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with("gave up") && error.contains(reason), "{error}");
    }
}

#[test]
fn solvers_agree_on_random_caves() {
    let mut random = Rng::with_seed(14);
    // A third strip starts at depth 62, and a row's second word at 61 if the rock is wide enough.
    let depths = [1, 3, 10, 29, 30, 31, 60, 61, 62, 63, 64, 94, 126, 130];
    for (depth, paths) in some_of(iproduct!(depths, [1, 2, 5, 12, 30, 60])) {
        check_random_cave(&mut random, paths, depth, 6);
        check_random_cave(&mut random, paths, depth, 140);
    }
}

#[test]
fn solvers_agree_where_the_way_out_winds_through_rubble() {
    let (mut random, mut sandy) = (Rng::with_seed(17), 0);
    let caves = some_of(0..2000).count();
    for _ in 0..caves {
        let (depth, percent) = (random.i64(1..24), random.u8(20..55));
        let tiles = iproduct!(500 - depth..=500 + depth, 1..=depth);
        let rubble = tiles.filter(|_| random.u8(..100) < percent).chain([(0, depth)]);
        let scan = rubble.map(|(x, y)| format!("{x},{y}")).join("\n");
        let (escaped, buried) = answers(&scan);
        sandy += usize::from(0 < escaped && escaped < buried);
    }
    assert!(sandy > caves * 3 / 20, "only {sandy} caves had both sand and a way out");
}

#[test]
fn rock_may_end_at_either_side_of_a_word() {
    for (left, width) in some_of(iproduct!([380, 437, 495], 124..=130)) {
        let scan = format!("{left},125 -> {},125", left + width - 1);
        let shelf = (left..left + width).map(|x| Point::new(x, 125));
        assert_eq!(answers(&scan).0, count_with_a_set(shelf.collect(), false), "{scan}");
    }
}

#[test]
fn overlapping_rock_is_merged() {
    check_random_cave(&mut Rng::with_seed(15), 4000, 250, 2);
    let walls = (0..5000).map(|i| format!("499,{} -> 499,9000 -> {},9000", i + 1, 501 + i));
    assert_eq!(parse(&walls.format("\n").to_string()).unwrap().rocks.len(), 2);
}

#[test]
fn a_line_that_starts_like_an_earlier_one_is_still_read() {
    assert_eq!(answers("499,2 -> 500,2\n499,2 -> 500,2 -> 501,2"), answers("499,2 -> 501,2"));
}

#[test]
fn a_point_is_read_alike_however_it_is_spaced() {
    let (mut random, pieces) =
        (Rng::with_seed(18), ["0", "5", "9", "49", ",", ",", "-", "/", ":", "+", "é"]);
    for _ in 0..50_000 {
        let point = (0..random.usize(3..8)).map(|_| random.choice(pieces).unwrap()).join("");
        // A space before the comma keeps the point from the parser's quick way.
        let [quick, slow] = [point.clone(), point.replacen(',', " ,", 1)].map(|point| {
            let rocks = scan::rocks(&format!("{point} -> {point}"));
            rocks.map(|rocks| rocks[0].bounds()).ok()
        });
        assert_eq!(quick, slow, "{point}");
    }
}

#[test]
fn a_combs_shelf_is_one_stretch() {
    let comb = "499,9 -> 499,7 -> 499,9 -> 501,9 -> 501,6 -> 501,9 -> 503,9 -> 503,8";
    assert_eq!(scan::rocks(comb).unwrap().len(), 4);
}

#[test]
fn faults_are_named_and_located() {
    for (before, fault, cause) in [
        ("1,1 -> ", "2,2", "diagonal"),
        ("498,4 ->  ", "499,5", "diagonal"),
        ("498,4", "é", "expected `->`"),
        ("1,1 -> 1,", "", "expected a number"),
        ("1,1 ->", "\n1,2", "expected a number"),
        ("1,1 ", "1,2", "expected `->`"),
        ("49", "O,2", "expected `,`"),
        ("1,1\n", "2147483648,1", "does not fit"),
        ("500,", "-1", "above the source"),
        ("500,", "70001", "limit of 70000"),
    ] {
        let scan = format!("{before}{fault}");
        let error = parse(&scan).unwrap_err();
        assert!(error.to_string().contains(cause), "{scan}: {error}");
        assert_eq!(error.offset_in(&scan), Some(before.len()), "{scan}");
    }
}

#[test]
fn any_text_is_solved_or_refused_at_a_place() {
    let mut random = Rng::with_seed(16);
    let pieces = ["500,1", "5", ",", " -> ", "-", "\n", "\r", " ", "é", "\u{a0}", "4294967296"];
    for _ in 0..20_000 {
        let text = (0..random.usize(..9)).map(|_| random.choice(pieces).unwrap()).join("");
        match parse(&text) {
            Ok(cave) => assert!(cave.floor() > 999 || part1(&cave) <= part2(&cave)),
            Err(error) => assert!(error.offset_in(&text).is_some() || text.trim().is_empty()),
        }
    }
}

#[test]
fn the_animation_ends_on_the_answer() {
    for (part, answer) in [(Part::One, 24), (Part::Two, 93)] {
        let mut view = animation(EXAMPLE, part).unwrap();
        assert_eq!(view.expected_steps(), Some(answer));
        while view.step().unwrap() {}
        let sand = view.bounds().points().filter(|&at| view.tile(at).symbol == 'o').count();
        assert_eq!((view.count().0, sand as u64), (answer, answer));
    }
}

#[test]
fn the_deepest_animation_starts_and_knows_its_length() {
    let mut view = animation("500,70000", Part::Two).unwrap();
    assert_eq!(view.expected_steps(), Some(70_002 * 70_002 - 1));
    assert!(view.step().unwrap());
    let symbols = [(499, 70_001), (500, 70_000), (0, 70_002), (0, 9)];
    assert_eq!(symbols.map(|(x, y)| view.tile(Point::new(x, y)).symbol), ['o', '#', '#', '.']);
}
