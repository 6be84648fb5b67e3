//! The command line, read the same way by every program.

mod help;
mod table;

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::{Arg, Parser, ValueExt};

use crate::Failure;
use crate::output::say;
pub use table::Command;
use table::{COMMANDS, CONFLICTS, FLAGS, Flag};

/// Who is reading the command line. A day's own program has no day to pick.
#[derive(Clone, Copy, PartialEq)]
pub enum Program<'a> {
    Launcher,
    Day(&'a str),
}

#[derive(Debug, Default)]
pub struct Options {
    pub command: Command,
    pub day: Option<u32>,
    pub year: Option<u32>,
    pub all: bool,
    pub part: Option<u8>,
    pub input: Option<PathBuf>,
    pub example: bool,
    pub solver: Option<String>,
    pub all_solvers: bool,
    pub json: bool,
    pub record: bool,
    pub step: Option<u64>,
    pub gif: Option<PathBuf>,
    pub png: Option<PathBuf>,
    pub wait: bool,
    pub refresh: bool,
    pub answer: Option<String>,
    /// The name for `new`, or the token for `credentials`.
    pub word: Option<String>,
    /// The command and its flags, less those that pick a day, to pass on to another program.
    pub forwarded: Vec<OsString>,
}

impl Options {
    /// Reads this process's arguments. Printing the help or the version ends it with status 0.
    pub fn from_env(program: Program<'_>) -> Result<Self, Failure> {
        Self::parse(program, Parser::from_env())
    }

    fn parse(program: Program<'_>, mut parser: Parser) -> Result<Self, Failure> {
        let mut options = Self::default();
        let (mut flags, mut asks_for_help) = (Vec::<&Flag>::new(), false);
        let advise = |problem: String| {
            Failure::usage(format_args!("{problem}\nSee `{} --help`.", program.name()))
        };
        while let Some(argument) = parser.next().map_err(|error| advise(error.to_string()))? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => asks_for_help = true,
                Arg::Value(word) if word == "help" && options.command == Command::Run => {
                    asks_for_help = true
                }
                Arg::Short('V') | Arg::Long("version") => {
                    say(format_args!("{} {}", program.name(), env!("CARGO_PKG_VERSION")));
                    return Err(Failure::Reported(0));
                }
                Arg::Value(word) => options.take_word(program, word).map_err(advise)?,
                _ => {
                    let flag = FLAGS.iter().find(|flag| flag.is(&argument));
                    let flag = flag.ok_or_else(|| advise(argument.unexpected().to_string()))?;
                    options
                        .take_flag(flag, &mut parser)
                        .map_err(|error| advise(format!("--{}: {error}", flag.long)))?;
                    flags.push(flag);
                }
            }
        }
        if asks_for_help {
            say(help::text(program, options.command));
            return Err(Failure::Reported(0));
        }
        check_together(program, options.command, &flags).map_err(advise)?;
        Ok(options)
    }

    fn take_word(&mut self, program: Program<'_>, word: OsString) -> Result<(), String> {
        let text = word.to_string_lossy().into_owned();
        match self.command {
            Command::Run => {
                let command =
                    COMMANDS.iter().find(|about| about.name == text && program.has(about.command));
                self.command =
                    command.ok_or_else(|| format!("there is no command {text:?}"))?.command;
                self.forwarded.insert(0, word);
            }
            Command::New | Command::Credentials if self.word.is_none() => {
                self.word = Some(text);
                self.forwarded.extend(["--".into(), word]);
            }
            // The extra word may be a token, which is never printed.
            Command::Credentials => return Err("give one token only".to_owned()),
            _ => return Err(format!("unexpected argument {text:?}")),
        }
        Ok(())
    }

    fn take_flag(&mut self, flag: &Flag, parser: &mut Parser) -> Result<(), lexopt::Error> {
        let value = if flag.value.is_empty() { OsString::new() } else { parser.value()? };
        if !flag.picks_day() {
            self.forwarded.push(format!("--{}", flag.long).into());
            self.forwarded.extend((!flag.value.is_empty()).then(|| value.clone()));
        }
        match flag.long {
            "day" => self.day = Some(number(&value, "day", 1, 25)? as u32),
            "year" => {
                self.year = Some(number(&value, "", crate::puzzle::FIRST_YEAR.into(), 9999)? as u32)
            }
            "part" => self.part = Some(number(&value, "part", 1, 2)? as u8),
            "step" => self.step = Some(value.parse()?),
            "input" => self.input = Some(value.into()),
            "gif" => self.gif = Some(value.into()),
            "png" => self.png = Some(value.into()),
            "solver" => self.solver = Some(value.string()?),
            "answer" => self.answer = Some(value.string()?),
            "all" => self.all = true,
            "example" => self.example = true,
            "all-solvers" => self.all_solvers = true,
            "json" => self.json = true,
            "record" => self.record = true,
            "wait" => self.wait = true,
            "refresh" => self.refresh = true,
            other => unreachable!("--{other} is in the table but is not read"),
        }
        Ok(())
    }
}

impl Program<'_> {
    fn name(&self) -> &str {
        match self {
            Self::Launcher => "cargo aoc",
            Self::Day(name) => name,
        }
    }

    fn has(self, command: Command) -> bool {
        self == Self::Launcher || table::SOLVING.contains(&command)
    }

    fn takes(self, command: Command, flag: &Flag) -> bool {
        flag.commands.contains(&command) && (self == Self::Launcher || !flag.picks_day())
    }
}

fn number(value: &OsString, prefix: &str, least: u64, most: u64) -> Result<u64, String> {
    let text = value.to_string_lossy();
    let number = text.strip_prefix(prefix).unwrap_or(&text).parse().ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("expected {least} to {most}, found {text:?}"))
}

fn check_together(program: Program<'_>, command: Command, flags: &[&Flag]) -> Result<(), String> {
    let count = |long: &str| flags.iter().filter(|flag| flag.long == long).count();
    for flag in flags {
        if !program.takes(command, flag) {
            return Err(format!("--{} does not apply to this command", flag.long));
        } else if count(flag.long) > 1 {
            return Err(format!("--{} is given twice", flag.long));
        }
    }
    match CONFLICTS.iter().find(|(one, other)| count(one) > 0 && count(other) > 0) {
        Some((one, other)) => Err(format!("--{one} and --{other} do not go together")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(program: Program<'_>, line: &str) -> Result<Options, Failure> {
        Options::parse(program, Parser::from_args(line.split_whitespace()))
    }

    #[test]
    fn all_but_the_day_is_forwarded() {
        let options = parse(Program::Launcher, "-d day07 -ppart2 bench --year=2022 -i -").unwrap();
        assert_eq!((options.day, options.year, options.part), (Some(7), Some(2022), Some(2)));
        assert_eq!(options.forwarded, ["bench", "--part", "part2", "--input", "-"]);
    }

    #[test]
    fn every_flag_in_the_table_is_read() {
        for flag in FLAGS {
            let mut parser = Parser::from_args([if flag.long == "year" { "2022" } else { "1" }]);
            let mut options = Options::default();
            options.take_flag(flag, &mut parser).unwrap();
            options.forwarded.clear();
            assert_ne!(format!("{options:?}"), format!("{:?}", Options::default()));
        }
    }

    #[test]
    fn nonsense_is_bad_usage() {
        for line in [
            "-d",
            "-d 26",
            "-p 3",
            "-x",
            "14",
            "--record",
            "--all -d 1",
            "-i a --example",
            "-d 1 -d 2",
            "--json=1",
        ] {
            assert!(matches!(parse(Program::Launcher, line), Err(Failure::Usage(_))), "{line}");
        }
        for line in ["-d 14", "--all", "submit"] {
            assert!(matches!(parse(Program::Day("day"), line), Err(Failure::Usage(_))), "{line}");
        }
    }
}
