//! A day's examples: `example.txt`, `example2.txt` and so on, each with its `.answers`.

use std::path::{Path, PathBuf};

/// What example `number`'s files are called, less their endings.
pub fn stem(number: u32) -> String {
    if number == 1 { "example".to_owned() } else { format!("example{number}") }
}

/// The number and the stem of each example among `files`, in order. The first is always there,
/// and either of its files makes another, so that one without the other is noticed.
pub fn among(files: impl IntoIterator<Item = PathBuf>) -> Vec<(u32, String)> {
    let example = |file: &Path| {
        let name = file.file_name()?.to_str()?;
        let stem = name.strip_suffix(".txt").or(name.strip_suffix(".answers"))?;
        Some((stem.strip_prefix("example")?.parse().ok()?, stem.to_owned()))
    };
    let mut examples = vec![(1, stem(1))];
    examples.extend(files.into_iter().filter_map(|file| example(&file)));
    examples.sort();
    examples.dedup();
    examples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_come_in_the_order_of_their_numbers() {
        let files = "example10.txt example2.txt example2.answers example3.answers example2.txt~ examples.txt";
        let stems: Vec<String> =
            among(files.split(' ').map(PathBuf::from)).into_iter().map(|(_, stem)| stem).collect();
        assert_eq!(stems, ["example", "example2", "example3", "example10"]);
    }
}
