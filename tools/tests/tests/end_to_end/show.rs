use std::fs::File;
use std::io::BufReader;

use crate::checkout::Checkout;

#[test]
fn piped_frames_are_plain_text() {
    let checkout = Checkout::new();
    assert_eq!(checkout.aoc("show -d 1 --step 2", 0).stdout, "..@.....\n");
    assert_eq!(checkout.aoc("show -d 1", 0).says("tiles: 7").stdout, ".......@\n");
    checkout.aoc("show -d 1 --step 8", 1).says("ends after step 7");
}

#[test]
fn a_day_with_no_view_says_so_without_the_viewer() {
    let checkout = Checkout::new();
    checkout.aoc("show -d 2", 1).says("has no animation").says("common::frame(&grid);");
    assert!(!checkout.root.join("target/release/yule/show/day02-depths").exists());
}

#[test]
fn only_a_finished_picture_replaces_a_picture() {
    let checkout = Checkout::new();
    for (file, flags) in [("old.png", " --step 99"), ("input.txt", "")] {
        checkout.write(file, "mine");
        checkout.aoc(&format!("show -d 1 --png {file}{flags}"), 1);
        assert_eq!(checkout.read(file), "mine");
    }
    checkout.aoc("show -d 1 --gif no/such.gif", 1).says("cannot write no/such.gif");

    checkout.aoc("show -d 1 --step 0 --png old.png", 0);
    let file = BufReader::new(File::open(checkout.root.join("old.png")).unwrap());
    let mut pixels = vec![9; 400 * 50 * 3];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels.as_chunks::<3>().0[49..51], [[255, 128, 0], [0, 0, 0]]);
}

#[test]
fn one_line_draws_any_solver() {
    let checkout = Checkout::with_day(
        r##"struct Paper(usize);
        impl std::fmt::Display for Paper {
            fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
                assert!(self.0 > 0, "torn");
                write!(to, "{}\n#", ".".repeat(self.0))
            }
        }
        #[aoc(day7, part1)] fn part1(_: &str) -> u8 { println!("noise"); for width in [8, 4, 2, 0] { common::frame(&Paper(width)) } 1 }
        #[aoc(day7, part2)] fn part2(_: &str) -> Result<u8, common::Error> { Err(common::Error::unsolved()) }"##,
    );
    checkout.aoc("-p 1", 0).prints(": 1");
    assert_eq!(
        checkout.aoc("show --step 1", 0).says("noise").says(": step 1\n").stdout,
        "....\n#   \n"
    );
    assert_eq!(
        checkout.aoc("show", 1).says("panic at day07-camel-cards/src/lib.rs:5").stdout,
        "..\n# \n"
    );
    checkout.aoc("show -p 2", 1).says("drew no frame");

    checkout.aoc("show --step 2 --png paper.png --gif paper.gif", 0);
    let file = BufReader::new(File::open(checkout.root.join("paper.png")).unwrap());
    assert_eq!(png::Decoder::new(file).read_info().unwrap().info().size(), (400, 400));
}

#[test]
fn a_picture_is_made_only_under_show_and_an_early_panic_is_told() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
            common::frame_with(|| { println!("painting"); "~" });
            common::frame_points([(-1, -1), (1, 0)].into_iter().map(|(x, y)| { println!("painting"); common::Point::new(x, y) }));
            1
        }
        #[aoc(day7, part2)] fn part2(_: &str) -> u8 { panic!("too soon") }"#,
    );
    assert!(!checkout.aoc("-p 1", 0).stdout.contains("painting"));
    assert_eq!(checkout.aoc("show", 1).says("too soon").stdout, "#..\n..#\n");
    assert_eq!(checkout.aoc("show -p 1 --step 0", 0).stdout, "~\n");
    checkout.aoc("show -p 1 --step 2", 1).says("Steps count from 0");
}
