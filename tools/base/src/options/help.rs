//! What `--help` prints.

use super::Program;
use super::table::{COMMANDS, Command, FLAGS};

pub fn text(program: Program<'_>, command: Command) -> String {
    let name = program.name();
    let mut text = match COMMANDS.iter().find(|about| about.command == command) {
        Some(about) => {
            format!("{}\n\nUsage: {name} {} [OPTIONS]{}\n", about.help, about.name, about.word)
        }
        None => {
            let commands = COMMANDS.iter().filter(|about| program.has(about.command));
            let lines: Vec<String> =
                commands.map(|about| format!("  {:<13}{}\n", about.name, about.help)).collect();
            format!(
                "Solve an Advent of Code puzzle\n\nUsage: {name} [COMMAND] [OPTIONS]\n\nCommands, each with its own --help:\n{}",
                lines.concat()
            )
        }
    };
    text += "\nOptions:\n";
    for flag in FLAGS.iter().filter(|flag| program.takes(command, flag)) {
        let short = flag.short.map(|short| format!("-{short},")).unwrap_or_default();
        text += &format!(
            "  {short:<4}{:<16}{}\n",
            format!("--{} {}", flag.long, flag.value),
            flag.help
        );
    }
    text += "  -h, --help          Print this help\n\n";
    text += details(command);
    if program == Program::Launcher {
        text += default_day(command);
    }
    text
}

fn details(command: Command) -> &'static str {
    match command {
        Command::Run => {
            "Your input belongs in inputs/YEAR/dayNN.txt. Until it is there, the example runs."
        }
        Command::Bench => "Times your input, or else the day's sample, for about a second.",
        Command::Check => {
            "Runs the example, and each input under inputs/ with an .answers file beside it.\n\
             Stars: * right, x wrong or failed, - no answer on record."
        }
        Command::Show => {
            "Plays part 2 unless -p says otherwise. Keys: space pauses, . steps, + and - change\n\
             the speed, q quits. When piped, prints the last frame as text."
        }
        Command::New => "In December, the year and the day default to today's puzzle.",
        Command::Input => "Saves inputs/YEAR/dayNN.txt, and never overwrites it.",
        Command::Read => {
            "Keeps the puzzle under inputs/, and fetches it again once part 1 is solved."
        }
        Command::Submit => "Needs -p. Exits 0 only if the answer is right.",
        Command::Credentials => {
            "The token is the `session` cookie of adventofcode.com, in your browser's developer\n\
             tools. Without TOKEN, it is read from a hidden prompt or from standard input."
        }
    }
}

fn default_day(command: Command) -> &'static str {
    match command {
        Command::Run => "\nWithout -d, the latest day runs. Try: cargo aoc -d 14",
        Command::Check => "\nWithout -d, every day is checked.",
        Command::New | Command::Credentials => "",
        _ => "\nWithout -d, the workspace's latest day is used.",
    }
}
