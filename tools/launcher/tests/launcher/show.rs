use std::fs::File;
use std::io::BufReader;

use crate::checkout::Checkout;

#[test]
fn piped_frames_are_plain_text() {
    let checkout = Checkout::new();
    checkout.write("cave.txt", "498,3 -> 502,3");
    assert_eq!(
        checkout.aoc("show -d 14 -p 1 -i cave.txt --step 2", 0).stdout,
        "..+..\n.....\n.oo..\n#####\n"
    );
    let spilled = checkout.aoc("show -d 14 -p 1 -i cave.txt", 0).says("grains at rest: 4");
    assert_eq!(spilled.stdout, "...+..\n..~o..\n.~ooo.\n~#####\n");
    checkout.aoc("show -d 14 -p 1 -i cave.txt --step 5", 1).says("ends after step 4");

    checkout.write("never.txt", "05");
    checkout.aoc("show -d 11 -i never.txt", 0).says("cycle of 9 steps");
    checkout.aoc("show -d 23", 0).says("rounds: 20");
}

#[test]
fn a_picture_tells_rock_sand_stream_and_air_apart() {
    let checkout = Checkout::new();
    checkout.aoc("show -d 14 -p 1 --step 1 --png cave.png", 0);
    let file = BufReader::new(File::open(checkout.root.join("cave.png")).unwrap());
    let mut pixels = vec![0; 400 * 400 * 3];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut pixels).unwrap();

    // The example spans x = 494 to 503, at 40 pixels a tile.
    let tile = |(x, y): (usize, usize)| pixels.as_chunks::<3>().0[y * 40 * 400 + (x - 494) * 40];
    let mut colours = [(498, 4), (500, 8), (500, 3), (495, 3)].map(tile);
    assert_eq!([(494, 9), (500, 7), (503, 0)].map(tile), [colours[0], colours[2], colours[3]]);
    colours.sort();
    assert!(colours.is_sorted_by(|one, other| one < other));
}
