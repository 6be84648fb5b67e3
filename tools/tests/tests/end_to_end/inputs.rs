use crate::checkout::Checkout;

#[test]
fn a_file_gives_the_same_answers_however_it_was_saved() {
    let checkout = Checkout::new();
    let powershell = "\u{feff}5\r\n9\r\n";
    let utf16: Vec<u8> = powershell.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [&utf16, powershell.as_bytes(), b"5\r9\r", b"5\n9"] {
        checkout.write("saved.txt", saved);
        assert_eq!(checkout.aoc("-d 2 -i saved.txt", 0).answers(), ["2", "9"]);
    }
}

#[test]
fn what_is_no_input_gets_one_short_message() {
    let checkout = Checkout::new();
    for (contents, cause) in [
        (&b" \n"[..], "bad.txt is empty"),
        (b"Puzzle inputs differ by user.  Please log in to get your puzzle input.", "token"),
        (b"\n<!DOCTYPE html>\n<html>", "bad.txt:2:1: this is an HTML page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary data"),
        (b"\r\nMy input\r\n", "bad.txt:2:1: expected"),
    ] {
        checkout.write("bad.txt", contents);
        let run = checkout.aoc("-d 1 -i bad.txt", 1).says(cause);
        assert!(
            run.stdout.is_empty() && run.stderr.matches("error:").count() == 1,
            "{}",
            run.stderr
        );
    }
    checkout.aoc("-i missing.txt", 1).says("cannot read missing.txt");
    checkout.aoc("-i common", 1).says("is a folder");
    std::fs::File::create(checkout.root.join("bad.txt")).unwrap().set_len(65 << 20).unwrap();
    checkout.aoc("-i bad.txt", 1).says("limit of 64 MiB");
}

#[test]
fn a_fault_has_a_caret_from_a_generator_and_from_a_part() {
    let checkout = Checkout::new();
    checkout.write("bad.txt", "\u{feff}\r\n  123\r\n  4\x1b6\r\n");
    for day in [1, 2] {
        checkout
            .aoc(&format!("-d {day} -i bad.txt"), 1)
            .says("bad.txt:3:3: expected a number that fits u32\n 3 |   4\\u{1b}6\n   |   ^\n");
    }
}
