//! `cargo aoc new`: adds a day from the template.

use std::path::Path;
use std::process::Stdio;
use std::{fs, io};

use base::Failure;
use base::options::Options;
use base::output::note;
use base::puzzle::{self, Puzzle};
use base::workspace::{self, shown};

use crate::{cargo, days};

const TEMPLATE: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/lib.rs", include_str!("../template/src/lib.rs.in")),
    ("src/main.rs", include_str!("../template/src/main.rs.in")),
    ("tests/example.rs", include_str!("../template/tests/example.rs.in")),
    ("example.txt", ""),
    ("example.answers", "part1:\npart2:\n"),
];
const LONGEST_NAME: usize = 60;

pub fn new_day(options: &Options) -> Result<(), Failure> {
    let name = options.word.as_deref().filter(|name| is_slug(name));
    let name = name.ok_or_else(|| Failure::usage(format_args!("give the day a name such as monkey-map: up to {LONGEST_NAME} lower-case letters, digits and single hyphens")))?;
    let puzzle = choose_puzzle(options.year, options.day, puzzle::now())?;
    let package = format!("day{:02}-{name}", puzzle.day);
    let folder = workspace::root().join(&package);
    if let Some(day) =
        days::all()?.iter().find(|day| (day.year, day.number) == (Some(puzzle.year), puzzle.day))
    {
        return Err(Failure::error(format_args!("{day} already exists")));
    } else if folder.symlink_metadata().is_ok() {
        return Err(Failure::error(format_args!(
            "{} already exists: pick another name",
            shown(&folder)
        )));
    }

    // A half-written `day*` folder would break every cargo command, so it gets its name last.
    let draft = workspace::root().join(format!(".draft-{}", std::process::id()));
    let written =
        write_template(&draft, &package, name, puzzle).and_then(|()| fs::rename(&draft, &folder));
    written
        .map_err(Failure::cannot("create", &folder))
        .inspect_err(|_| drop(fs::remove_dir_all(&draft)))?;
    // If this fails, the first build updates Cargo.lock instead.
    let _ =
        cargo::cargo().args(["update", "--workspace", "--offline"]).stderr(Stdio::null()).status();

    let (folder, picked) = (shown(&folder), format!("-d {} -y {}", puzzle.day, puzzle.year));
    note(format_args!(
        "Created {folder}. Paste the example into its example.txt, and solve it in its src/lib.rs.\n  \
         cargo aoc read {picked}\n  cargo aoc input {picked}\n  cargo aoc {picked}"
    ));
    Ok(())
}

fn choose_puzzle(year: Option<u32>, day: Option<u32>, now: u64) -> Result<Puzzle, Failure> {
    let year = year
        .or(puzzle::current_season(now))
        .ok_or_else(|| Failure::usage("outside December, give the year with -y"))?;
    let today = Puzzle::today(now).filter(|today| today.year == year).map(|today| today.day);
    Puzzle::new(
        year,
        day.or(today).ok_or_else(|| {
            Failure::usage(format_args!(
                "no puzzle of {year} unlocked today, so give the day with -d"
            ))
        })?,
    )
}

fn is_slug(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    name.len() <= LONGEST_NAME && name.split('-').all(is_word)
}

fn write_template(folder: &Path, package: &str, name: &str, puzzle: Puzzle) -> io::Result<()> {
    let title: Vec<String> =
        name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    for (file, text) in TEMPLATE {
        let text = (text.replace("{{package}}", package).replace("{{title}}", &title.join(" ")))
            .replace("{{year}}", &puzzle.year.to_string())
            .replace("{{day}}", &puzzle.day.to_string());
        let path = folder.join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn december_defaults_to_today() {
        let today = Puzzle { year: 2025, day: 3 };
        let now = today.unlocks_at() + 60;
        assert_eq!(choose_puzzle(None, None, now), Ok(today));
        assert_eq!(choose_puzzle(None, Some(4), now), Puzzle::new(2025, 4));
        assert!(choose_puzzle(Some(2022), None, now).is_err());
        assert!(choose_puzzle(None, Some(4), now + 100 * 86_400).is_err());
    }

    #[test]
    fn a_name_is_a_plain_slug() {
        assert!(is_slug("monkey-map") && is_slug("1202-alarm"));
        for name in ["", "Monkey", "a b", "../a", "a--b", "-a", "a_b", "é", &"a".repeat(61)] {
            assert!(!is_slug(name), "{name}");
        }
    }
}
