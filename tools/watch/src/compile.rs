//! Builds a program as a task, and keeps what the compiler says.

use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use anyhow::Result;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{CompilerMessage, Message};
use judge::task::Id;
use launcher::build::{self, Driver, Purpose, through_file};
use launcher::program::Program;
use output::printable;
use store::workspace::root;

pub struct Compiled {
    pub program: Result<Program>,
    pub log: Log,
}

#[derive(Default)]
pub struct Log {
    messages: Vec<CompilerMessage>,
    /// What cargo itself wrote, such as an error in a manifest.
    cargos: String,
    notes: String,
}

struct Capture<'a> {
    task: Id,
    has_colour: bool,
    tell: &'a dyn Fn(bool),
    log: Log,
}

/// `tell` is called with `true` when the build waits for a lock, and with `false` when it starts.
pub fn compile(
    task: Id,
    folder: PathBuf,
    purpose: Purpose,
    build: cli::Build,
    has_colour: bool,
    tell: &dyn Fn(bool),
) -> Compiled {
    let mut capture = Capture { task, has_colour, tell, log: Log::default() };
    let program = build::folder(folder, purpose, cli::Build { quiet: true, ..build }, &mut capture);
    Compiled { program, log: capture.log }
}

impl Driver for Capture<'_> {
    fn say_waiting(&mut self) {
        (self.tell)(true);
    }

    fn say(&mut self, text: &str) {
        self.log.notes += &format!("{}\n", printable(text));
    }

    fn run(&mut self, mut cargo: Command) -> io::Result<(ExitStatus, String)> {
        (self.tell)(false);
        cargo.args(if self.has_colour {
            ["--message-format=json-diagnostic-rendered-ansi", "--color=always"]
        } else {
            ["--message-format=json", "--color=never"]
        });
        let ((status, stdout), stderr) = through_file(|stderr| {
            through_file(|stdout| {
                cargo.stdout(stdout).stderr(stderr);
                self.task.run_cargo(cargo)
            })
        })?;
        self.log.cargos = stderr;
        // Most lines are about libraries that are fresh, and parsing those would delay the answer.
        let lines = stdout.lines().filter(|line| !line.ends_with(r#""fresh":true}"#));
        let diagnostic = |line: &str| match serde_json::from_str(line) {
            Ok(Message::CompilerMessage(message)) => Some(message),
            _ => None,
        };
        self.log.messages = lines.filter_map(diagnostic).collect();
        Ok((status, stdout))
    }
}

impl Log {
    fn of_level(&self, level: DiagnosticLevel) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().map(|said| &said.message).filter(move |said| said.level == level)
    }

    /// All of it, as cargo would have printed it.
    pub fn whole(&self) -> String {
        let rendered = self.messages.iter().filter_map(|said| said.message.rendered.as_deref());
        rendered.chain([&*self.cargos, &*self.notes]).collect()
    }

    /// What to print above the board, which leaves this many `rows`. Errors hide the warnings.
    pub fn brief(&self, rows: usize) -> String {
        let mut errors: Vec<&str> = self
            .of_level(DiagnosticLevel::Error)
            .filter_map(|error| error.rendered.as_deref())
            .collect();
        if errors.is_empty() {
            let warning =
                |said: &Diagnostic| format!("warning: {}\n", in_one_line(said, |path| path));
            return self.of_level(DiagnosticLevel::Warning).map(warning).collect::<String>()
                + &self.cargos
                + &self.notes;
        }
        // The first error often causes the others. If they do not all fit, it goes last, to stay in
        // view. Long lines wrap, so we count on only two thirds of the rows.
        if errors.concat().lines().count() > rows * 2 / 3 {
            errors.rotate_left(1);
        }
        errors.concat()
    }

    /// This has to fit one line of the board, so it names the file without its folders.
    pub fn first_error(&self) -> Option<String> {
        let first = self.of_level(DiagnosticLevel::Error).next()?;
        Some(in_one_line(first, |path| path.rsplit(['/', '\\']).next().unwrap_or(path)))
    }

    /// The files that the errors point at, and the folders of the crates that they are in.
    pub fn suspects(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = Vec::new();
        for said in self.messages.iter().filter(|said| said.message.level == DiagnosticLevel::Error)
        {
            paths.extend(said.message.spans.iter().map(|span| root().join(&span.file_name)));
            paths.extend(said.target.src_path.parent().map(PathBuf::from));
        }
        paths
    }
}

fn in_one_line(said: &Diagnostic, name: fn(&str) -> &str) -> String {
    let span = said.spans.iter().find(|span| span.is_primary);
    let place = span.map(|span| format!("{}:{}: ", name(&span.file_name), span.line_start));
    printable(place.unwrap_or_default() + said.message.lines().next().unwrap_or_default())
}
