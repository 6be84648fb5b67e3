use crate::checkout::Checkout;

const DAYS: [(&str, &str, [&str; 2]); 3] = [
    ("11", "day11-dumbo-octopus/example.txt", ["1656", "195"]),
    ("14", "day14-regolith/example.txt", ["24", "93"]),
    ("23", "day23-unstable-diffusion/example.txt", ["110", "20"]),
];

#[test]
fn a_file_gives_the_same_answers_however_it_was_saved() {
    let checkout = Checkout::new();
    for (day, example, answers) in DAYS {
        let clean = checkout.read(example);
        let powershell = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        for saved in [
            powershell.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
            powershell.into(),
            clean.replace('\n', "\r").into(),
            clean.trim_end().into(),
            format!("\n \n  {}\n\n", clean.replace('\n', " \t\n  ")).into(),
        ] {
            checkout.write("saved.txt", saved);
            assert_eq!(checkout.aoc(&format!("-d {day} -i saved.txt"), 0).answers(), answers);
        }
    }
}

#[test]
fn what_is_no_input_gets_one_short_message() {
    let checkout = Checkout::new();
    for (day, _, _) in DAYS {
        let another_days = checkout.read(DAYS[usize::from(day == "11")].1);
        for (contents, cause) in [
            (&b" \n"[..], "bad.txt is empty"),
            (b"Puzzle inputs differ by user.  Please log in to get your puzzle input.", "token"),
            (b"\n<!DOCTYPE html>\n<html>", "bad.txt:2:1: this is an HTML page"),
            (b"\x89PNG\r\n\x1a\n\0\0\0", "binary data"),
            (b"\r\nMy input\r\n", "bad.txt:2:1: expected"),
            (another_days.as_bytes(), "bad.txt:1:"),
        ] {
            checkout.write("bad.txt", contents);
            let run = checkout.aoc(&format!("-d {day} -i bad.txt"), 1).says(cause);
            assert!(
                run.stdout.is_empty() && run.stderr.matches("error:").count() == 1,
                "{}",
                run.stderr
            );
        }
    }
    checkout.aoc("-i missing.txt", 1).says("cannot read missing.txt");
    checkout.aoc("-i common", 1).says("is a folder");
    std::fs::File::create(checkout.root.join("bad.txt")).unwrap().set_len(65 << 20).unwrap();
    checkout.aoc("-i bad.txt", 1).says("limit of 64 MiB");
}

#[test]
fn a_fault_is_shown_with_a_caret() {
    let checkout = Checkout::new();
    checkout.write("bad.txt", "\u{feff}\r\n  123\r\n  4\x1b6\r\n");
    checkout
        .aoc("-d 11 -i bad.txt", 1)
        .says("bad.txt:3:4: expected a digit, found '\\u{1b}'\n 3 |   4\\u{1b}6\n   |    ^\n");
}
