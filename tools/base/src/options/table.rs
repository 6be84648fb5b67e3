//! Every command and flag. The parser and the help both read this.

use Command::*;
use lexopt::Arg;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Command {
    #[default]
    Run,
    Bench,
    Check,
    Show,
    New,
    Input,
    Read,
    Submit,
    Credentials,
}

pub struct About {
    pub command: Command,
    pub name: &'static str,
    pub word: &'static str,
    pub help: &'static str,
}

#[rustfmt::skip]
pub const COMMANDS: &[About] = &[
    About { command: Bench, name: "bench", word: "", help: "Time the generator and each part" },
    About { command: Check, name: "check", word: "", help: "Compare the answers with those on record" },
    About { command: Show, name: "show", word: "", help: "Watch the simulation, or save it as a picture" },
    About { command: New, name: "new", word: " NAME", help: "Add a day, with a name such as monkey-map" },
    About { command: Input, name: "input", word: "", help: "Download your input" },
    About { command: Read, name: "read", word: "", help: "Read the puzzle" },
    About { command: Submit, name: "submit", word: "", help: "Solve your input and send the answer" },
    About { command: Credentials, name: "credentials", word: " [TOKEN]", help: "Store your session token" },
];

pub struct Flag {
    pub short: Option<char>,
    pub long: &'static str,
    /// What the help calls its value, or nothing for a switch.
    pub value: &'static str,
    pub commands: &'static [Command],
    pub help: &'static str,
}

pub const SOLVING: &[Command] = &[Run, Bench, Check, Show];
const ANSWERING: &[Command] = &[Run, Bench, Check];
const WITH_A_DAY: &[Command] = &[Run, Bench, Check, Show, New, Input, Read, Submit];

#[rustfmt::skip]
pub const FLAGS: &[Flag] = &[
    flag(Some('d'), "day", "DAY", WITH_A_DAY, "The day, as 14 or day14"),
    flag(Some('y'), "year", "YEAR", WITH_A_DAY, "The year"),
    flag(None, "all", "", &[Run, Bench, Check, Input], "Every day, or every day of the year given"),
    flag(Some('p'), "part", "PART", &[Run, Bench, Check, Show, Submit], "One part, as 1 or part1"),
    flag(Some('i'), "input", "FILE", SOLVING, "Read this file, or standard input for -"),
    flag(None, "example", "", SOLVING, "Use the day's example"),
    flag(Some('s'), "solver", "NAME", &[Run, Bench, Check, Submit], "Use a named solver, such as reference"),
    flag(None, "all-solvers", "", ANSWERING, "Use every solver that the day has"),
    flag(None, "json", "", ANSWERING, "Print one JSON object per line"),
    flag(None, "record", "", &[Check], "Save the answers that are not on record yet"),
    flag(None, "step", "N", &[Show], "Show the state after N steps"),
    flag(None, "gif", "FILE", &[Show], "Write the animation"),
    flag(None, "png", "FILE", &[Show], "Write the last frame, or the one at --step"),
    flag(None, "wait", "", &[Input, Read], "Count down to the unlock"),
    flag(None, "refresh", "", &[Read], "Download the puzzle again"),
    flag(None, "answer", "TEXT", &[Submit], "Send this instead, such as letters read off a picture"),
];

pub const CONFLICTS: &[(&str, &str)] = &[
    ("all", "day"),
    ("all", "input"),
    ("input", "example"),
    ("solver", "all-solvers"),
    ("solver", "answer"),
    ("record", "example"),
];

const fn flag(
    short: Option<char>,
    long: &'static str,
    value: &'static str,
    commands: &'static [Command],
    help: &'static str,
) -> Flag {
    Flag { short, long, value, commands, help }
}

impl Flag {
    pub fn is(&self, argument: &Arg<'_>) -> bool {
        *argument == Arg::Long(self.long)
            || self.short.is_some_and(|short| *argument == Arg::Short(short))
    }

    pub fn picks_day(&self) -> bool {
        matches!(self.long, "day" | "year" | "all")
    }
}
