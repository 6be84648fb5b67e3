//! Adds a day by copying `day-template`, which is a working day itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::string::FromUtf8Error;

use anyhow::{Context, Result, bail, ensure};
use store::calendar::Puzzle;
use store::workspace::{TEMPLATE, list, root, shown};
use store::{examples, files};

use crate::cargo;
use crate::days::{self, Day};
use crate::snapshot::is_editors;

pub const LONGEST_NAME: usize = 60;
const NO_PART2: &str = "#[allow(dead_code, reason = \"a year's last day has no part 2\")]";

pub fn template() -> PathBuf {
    root().join(TEMPLATE)
}

/// A title as part of a folder's name: "Sleigh & Bells!" gives `sleigh-bells`.
pub fn slug(title: &str) -> String {
    let title = title.replace(['\'', '’'], "").to_ascii_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = if words.is_empty() { "puzzle".to_owned() } else { words.join("-") };
    slug.truncate(LONGEST_NAME);
    slug.trim_end_matches('-').to_owned()
}

pub fn folder(puzzle: Puzzle, slug: &str) -> PathBuf {
    root().join(package(puzzle, slug))
}

fn package(puzzle: Puzzle, slug: &str) -> String {
    format!("day{:02}-{slug}", puzzle.day)
}

/// `title` is one line of any text.
pub fn create(puzzle: Puzzle, slug: &str, title: &str) -> Result<Day> {
    let (name, folder) = (package(puzzle, slug), folder(puzzle, slug));
    // Of several commands at once, the later ones then find the first one's crate.
    let _turn = files::lock(&root().join("target/yule-new.lock"))?;
    if let Some(day) = days::of(puzzle)? {
        bail!("{day} already exists. {}", days::AFRESH);
    }
    ensure!(
        folder.symlink_metadata().is_err(),
        "{} already exists: pick another name",
        shown(&folder)
    );

    let fill = |file: &Path, text: String| {
        let Puzzle { year, day } = puzzle;
        let is_manifest = file.ends_with("Cargo.toml");
        let text =
            if puzzle.has_part2() { text } else { text.replace("#[aoc(day1, part2)]", NO_PART2) };
        (text.replace("(day1", &format!("(day{day}")))
            .replace("2015, day 1", &format!("{year}, day {day}"))
            .replace("year = 2015", &format!("year = {year}"))
            .replace("day1-template", &name)
            .replace("day1_template", &name.replace('-', "_"))
            .replace("Untitled", &escape(title, if is_manifest { "\\\"" } else { "\\`*[]<" }))
    };
    // A day that is made afresh may have the page's guesses again.
    let _ = fs::remove_file(examples::guessed_parts(puzzle));
    // A half-written day would break every cargo command, so it is moved into place when it is whole.
    let write = || -> Result<()> {
        let draft = tempfile::Builder::new().prefix(files::DRAFT).tempdir_in(root())?;
        copy(&fs::canonicalize(template())?, &draft.path().join(&name), &fill)?;
        Ok(fs::rename(draft.path().join(&name), &folder)?)
    };
    write().with_context(|| format!("cannot create {}", shown(&folder)))?;
    // If this fails, the first build updates Cargo.lock instead.
    let _ = cargo::command()
        .args(["update", "--workspace", "--offline"])
        .current_dir(root())
        .stderr(Stdio::null())
        .status();
    let day = Day { year: Some(puzzle.year), number: puzzle.day, name };
    day.make_current().map(|()| day)
}

/// Copies a file, a link or a folder as it is, except that any text in UTF-8 is filled in.
fn copy(from: &Path, to: &Path, fill: &dyn Fn(&Path, String) -> String) -> Result<()> {
    if from.is_symlink() {
        #[cfg(unix)]
        let link = std::os::unix::fs::symlink;
        #[cfg(windows)]
        let link = if from.is_dir() {
            std::os::windows::fs::symlink_dir
        } else {
            std::os::windows::fs::symlink_file
        };
        return Ok(link(fs::read_link(from)?, to)?);
    } else if from.is_dir() {
        fs::create_dir(to)?;
        return list(from)?
            .iter()
            .filter(|path| !is_editors(path))
            .try_for_each(|path| copy(path, &to.join(path.file_name().unwrap_or_default()), fill));
    }
    fs::write(
        to,
        match String::from_utf8(fs::read(from)?) {
            Ok(text) if !text.contains('\0') => fill(from, text).into_bytes(),
            binary => binary.map_or_else(FromUtf8Error::into_bytes, String::into_bytes),
        },
    )?;
    Ok(fs::set_permissions(to, from.metadata()?.permissions())?)
}

/// TOML strings and Markdown both take a backslash before a `special` character.
fn escape(title: &str, special: &str) -> String {
    title.chars().flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_plain_slug() {
        for (title, expected) in [
            ("Sleigh & Bells!", "sleigh-bells"),
            ("Doesn't He Have 1202 Elves?", "doesnt-he-have-1202-elves"),
            ("../../\"$(x)\"", "x"),
            ("雪", "puzzle"),
            (&"ab ".repeat(40), &"ab-".repeat(20)[..59]),
        ] {
            assert_eq!(slug(title), expected);
        }
    }
}
