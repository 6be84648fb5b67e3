//! Reads an answer that is a picture of block letters, in either of the site's fonts.

const SMALL: (&str, &str) = (
    "ABCEFGHIJKLOPRSUYZ",
    "\
.##. ###. .##. #### #### .##. #..# ### ..## #..# #... .##. ###. ###. .### #..# #...# ####
#..# #..# #..# #... #... #..# #..# .#. ...# #.#. #... #..# #..# #..# #... #..# #...# ...#
#..# ###. #... ###. ###. #... #### .#. ...# ##.. #... #..# #..# #..# #... #..# .#.#. ..#.
#### #..# #... #... #... #.## #..# .#. ...# #.#. #... #..# ###. ###. .##. #..# ..#.. .#..
#..# #..# #..# #... #... #..# #..# .#. #..# #.#. #... #..# #... #.#. ...# #..# ..#.. #...
#..# ###. .##. #### #... .### #..# ### .##. #..# #### .##. #... #..# ###. .##. ..#.. ####",
);

const LARGE: (&str, &str) = (
    "ABCEFGHJKLNPRXZ",
    "\
..##.. #####. .####. ###### ###### .####. #....# ...### #....# #..... #....# #####. #####. #....# ######
.#..#. #....# #....# #..... #..... #....# #....# ....#. #...#. #..... ##...# #....# #....# #....# .....#
#....# #....# #..... #..... #..... #..... #....# ....#. #..#.. #..... ##...# #....# #....# .#..#. .....#
#....# #....# #..... #..... #..... #..... #....# ....#. #.#... #..... #.#..# #....# #....# .#..#. ....#.
#....# #####. #..... #####. #####. #..... ###### ....#. ##.... #..... #.#..# #####. #####. ..##.. ...#..
###### #....# #..... #..... #..... #..### #....# ....#. ##.... #..... #..#.# #..... #..#.. ..##.. ..#...
#....# #....# #..... #..... #..... #....# #....# ....#. #.#... #..... #..#.# #..... #...#. .#..#. .#....
#....# #....# #..... #..... #..... #....# #....# #...#. #..#.. #..... #...## #..... #...#. .#..#. #.....
#....# #....# #....# #..... #..... #...## #....# #...#. #...#. #..... #...## #..... #....# #....# #.....
#....# #####. .####. ###### #..... .###.# #....# .###.. #....# ###### #....# #..... #....# #....# ######",
);

/// The letters, if `picture` has two kinds of pixel and shows known letters and nothing else.
pub fn read(picture: &str) -> Option<String> {
    // Emoji squares may each carry a variation selector.
    let picture = picture.replace(['\u{fe0e}', '\u{fe0f}'], "");
    let rows: Vec<&str> = picture.trim_matches(['\r', '\n']).lines().collect();
    // A margin of one character would put a wide pixel's halves in different pairs.
    read_pixels(&rows).or_else(|| (0..2).find_map(|margin| read_wide_pixels(&rows, margin)))
}

/// People draw two characters to a pixel to make it square. Each pair becomes one character again.
fn read_wide_pixels(rows: &[&str], margin: usize) -> Option<String> {
    let mut kinds: Vec<[char; 2]> = vec![[' ', ' ']];
    let mut narrow: Vec<String> = Vec::new();
    for row in rows {
        let cells: Vec<char> = row.chars().skip(margin).chain([' ']).collect();
        let pixel = |pair: &[char; 2]| {
            if !kinds.contains(pair) {
                kinds.push(*pair);
            }
            " ab".chars().nth(kinds.iter().position(|kind| kind == pair)?)
        };
        narrow.push(cells.as_chunks().0.iter().map(pixel).collect::<Option<String>>()?);
    }
    read_pixels(&narrow.iter().map(String::as_str).collect::<Vec<&str>>())
}

fn read_pixels(rows: &[&str]) -> Option<String> {
    let mut cells = rows.iter().flat_map(|row| row.chars());
    let one = cells.next()?;
    let other = cells.find(|&cell| cell != one)?;
    if cells.any(|cell| cell != one && cell != other) {
        return None;
    }
    read_ink(rows, one).or_else(|| read_ink(rows, other))
}

fn read_ink(rows: &[&str], ink: char) -> Option<String> {
    let width = rows.iter().map(|row| row.chars().count()).max()?;
    let has_ink = |row: &&str| padded(row).take(width).any(|cell| cell == ink);
    let rows = &rows[rows.iter().position(has_ink)?..=rows.iter().rposition(has_ink)?];
    let fonts = [SMALL, LARGE];
    let (letters, shapes) = fonts.into_iter().find(|font| font.1.lines().count() == rows.len())?;
    let shapes: Vec<&str> = shapes.lines().collect();
    let shapes = columns(&shapes, shapes[0].len(), '#');
    let font: Vec<_> = letters.chars().zip(shapes.split(|&column| column == 0)).collect();
    // If spaces are the ink, trimming the rows removes the whole last stroke of an H.
    (width..=width + 1).find_map(|width| spell(&columns(rows, width, ink), &font))
}

fn spell(mut columns: &[u16], font: &[(char, &[u16])]) -> Option<String> {
    let mut text = String::new();
    while let Some(start) = columns.iter().position(|&column| column != 0) {
        let (letter, rest) = font.iter().find_map(|&(letter, shape)| {
            let rest = columns[start..].strip_prefix(shape)?;
            // The Y alone is wide enough to touch the next letter.
            (letter == 'Y' || matches!(rest, [] | [0, ..])).then_some((letter, rest))
        })?;
        text.push(letter);
        columns = rest;
    }
    Some(text)
}

/// The ink in each column, a bit to a row.
fn columns(rows: &[&str], width: usize, ink: char) -> Vec<u16> {
    let mut columns = vec![0; width];
    for (y, row) in rows.iter().enumerate() {
        for (column, cell) in columns.iter_mut().zip(padded(row)) {
            *column |= u16::from(cell == ink) << y;
        }
    }
    columns
}

/// A row with its trailing spaces put back.
fn padded(row: &str) -> impl Iterator<Item = char> {
    row.chars().chain(std::iter::repeat(' '))
}

#[cfg(test)]
mod tests {
    use super::*;

    const IYHI: &str = "\
.###.#...##..#..###.
..#..#...##..#...#..
..#...#.#.####...#..
..#....#..#..#...#..
..#....#..#..#...#..
.###...#..#..#..###.";

    /// Sets `text` at the site's pitch, with no margin.
    fn typeset((letters, shapes): (&str, &str), pitch: usize, text: &str) -> Vec<String> {
        let row = |row: &str| {
            let shape = |letter| row.split(' ').nth(letters.find(letter).unwrap()).unwrap();
            let mut shapes = text.chars().map(shape);
            let last = shapes.next_back().unwrap();
            shapes.map(|shape| format!("{shape:.<pitch$}")).collect::<String>() + last
        };
        shapes.lines().map(row).collect()
    }

    #[test]
    fn the_narrow_i_and_the_wide_y_are_read() {
        assert_eq!(read(IYHI).unwrap(), "IYHI");
    }

    fn assert_reads_in_any_ink(picture: &str, text: &str) {
        for (ink, paper) in [
            ("#", "."),
            ("█", " "),
            (" ", "█"),
            ("0", "1"),
            ("⬜\u{fe0f}", "⬛"),
            ("##", "  "),
            ("[]", "  "),
            ("██", "░░"),
        ] {
            let drawn = picture.replace('#', ink).replace('.', paper);
            let trimmed: Vec<_> = drawn.lines().map(str::trim_end).collect();
            assert_eq!(read(&drawn).as_deref(), Some(text), "\n{drawn}");
            assert_eq!(read(&trimmed.join("\r\n")).as_deref(), Some(text), "\n{drawn}");
        }
    }

    #[test]
    fn any_two_letters_are_read_with_or_without_a_margin() {
        for (font, pitch) in [(SMALL, 5), (LARGE, 8)] {
            let pairs = |first| font.0.chars().map(move |second| format!("{first}{second}"));
            for text in font.0.chars().flat_map(pairs) {
                let rows = typeset(font, pitch, &text);
                let blank = ".".repeat(rows[0].len() + 3);
                let framed = format!("\n{blank}\n.{}..\n{blank}\n", rows.join("..\n."));
                assert_reads_in_any_ink(&rows.join("\n"), &text);
                assert_reads_in_any_ink(&framed, &text);
            }
        }
    }

    #[test]
    fn one_wrong_cell_is_never_guessed_at() {
        for (at, cell) in IYHI.match_indices(['#', '.']) {
            for wrong in [if cell == "#" { "." } else { "#" }, "o"] {
                let picture = format!("{}{wrong}{}", &IYHI[..at], &IYHI[at + 1..]);
                assert_eq!(read(&picture), None, "\n{picture}");
            }
        }
    }

    #[test]
    fn other_answers_have_no_letters() {
        for answer in ["", "\n", "1010", "#.\n.#", &"####\n".repeat(6), &"#.\n".repeat(99)] {
            assert_eq!(read(answer), None, "{answer:?}");
        }
    }
}
