//! clap wants the command first, but users may put flags before it or leave it out.

use std::ffi::OsString;

use clap::{Arg, Command};

pub fn command_first(grammar: &Command, mut words: Vec<OsString>) -> Vec<OsString> {
    let (mut command, mut at) = (None, 0);
    while let Some(word) = words.get(at).map(|word| word.to_string_lossy().into_owned()) {
        match &*word {
            "--" if command.is_some() || at + 1 == words.len() => break,
            "--" => drop(words.remove(at)),
            // This word must never be taken for a token, or for the name of a day.
            "help" => words[at] = "--help".into(),
            flag if flag.starts_with('-') => at += 1 + usize::from(needs_value(grammar, flag)),
            // A number before the command is the value in `--example 2`.
            number if command.is_some() || number.parse::<u32>().is_ok() => at += 1,
            _ => command = Some(words.remove(at)),
        }
    }
    words.insert(0, command.unwrap_or("solve".into()));
    words
}

/// Whether the next word belongs to this one, as after `--day` or `-gd`, but not `-d14`.
fn needs_value(grammar: &Command, word: &str) -> bool {
    let flags = || {
        let all = grammar.get_subcommands().flat_map(Command::get_arguments);
        all.filter(|flag| flag.get_action().takes_values() && flag.get_id() != "example")
    };
    match word.strip_prefix("--") {
        Some(long) => flags().filter_map(Arg::get_long).any(|own| own == long),
        None => {
            let takes_value = |short: char| flags().any(|flag| flag.get_short() == Some(short));
            word.find(takes_value) == Some(word.len() - 1)
        }
    }
}
