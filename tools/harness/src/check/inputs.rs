//! Finds the files that `check` runs.

use std::fs;
use std::path::{Path, PathBuf};

use base::Failure;
use base::answers::path_beside;
use base::options::Options;
use base::puzzle::{Puzzle, day_number};
use base::workspace::{self, shown};

/// Deep enough for any filing system, and an end to a loop of links.
const DEEPEST: usize = 5;

pub fn find(puzzle: Puzzle, options: &Options) -> Result<Vec<PathBuf>, Failure> {
    let is_wanted = |file: &PathBuf| options.record || path_beside(file).exists();
    match &options.input {
        _ if options.example => return Ok(Vec::new()),
        Some(file) if file == Path::new("-") => {
            return Err(Failure::usage("check needs a file, to find the answers beside it"));
        }
        Some(file) if is_wanted(file) || !file.exists() => return Ok(vec![file.clone()]),
        Some(file) => {
            return Err(Failure::error(format_args!(
                "there is no {}: write it, or use --record",
                shown(&path_beside(file))
            )));
        }
        None => {}
    }
    let folder = workspace::root().join("inputs");
    let mut files = if folder.is_dir() { text_files(&folder, DEEPEST)? } else { Vec::new() };
    files.retain(|file| file.strip_prefix(&folder).is_ok_and(|name| is_for(puzzle, name)));
    files.extend(workspace::own_input(puzzle));
    files.retain(is_wanted);
    files.sort();
    files.dedup();
    Ok(files)
}

fn text_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, Failure> {
    let cannot = Failure::cannot("read", folder);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(&cannot)? {
        let path = entry.map_err(&cannot)?.path();
        if path.is_dir() && depth > 0 {
            files.extend(text_files(&path, depth - 1)?);
        } else if path.extension().is_some_and(|extension| extension == "txt") {
            files.push(path);
        }
    }
    Ok(files)
}

/// Whether a path names the year and the day, as `2022/day14-big.txt` does.
fn is_for(puzzle: Puzzle, name: &Path) -> bool {
    let name = name.to_string_lossy();
    let words = || name.split(|c: char| !c.is_ascii_alphanumeric());
    let is_year = |word: &u32| (base::puzzle::FIRST_YEAR..=9999).contains(word);
    words().filter_map(|word| word.parse().ok()).find(is_year) == Some(puzzle.year)
        && words().find_map(day_number) == Some(puzzle.day)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_belongs_to_the_day_that_its_path_names() {
        let belongs = |name| is_for(Puzzle { year: 2022, day: 1 }, Path::new(name));
        assert_eq!(
            ["2022/day01.txt", "2022/day1-big.txt", "friend/2022/day01/a.txt"].map(belongs),
            [true; 3]
        );
        assert_eq!(
            ["2022/day14.txt", "2021/day01.txt", "2021/day01-2022.txt"].map(belongs),
            [false; 3]
        );
    }
}
