//! Builds a program as a task, and keeps what the compiler says.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::Command;

use launcher::build::{self, Built, Purpose};
use launcher::cargo::{self, Console, Diagnostic, Remark};
use output::{has_colour, printable};

use crate::task::Id;

pub struct Compiled {
    pub built: Built,
    pub log: Log,
}

#[derive(Default)]
pub struct Log {
    messages: Vec<Remark>,
    /// What cargo itself wrote, such as an error in a manifest.
    cargos: String,
    notes: String,
}

struct Capture<'a> {
    task: Id,
    tell: &'a dyn Fn(bool),
    log: Log,
}

/// `tell` is called with `true` when the build waits for a lock, and with `false` when it starts.
pub fn compile(
    task: Id,
    folder: PathBuf,
    purpose: Purpose,
    build: cli::BuildFlags,
    tell: &dyn Fn(bool),
) -> Compiled {
    let mut capture = Capture { task, tell, log: Log::default() };
    let built =
        build::folder(folder, purpose, cli::BuildFlags { quiet: true, ..build }, &mut capture);
    Compiled { built, log: capture.log }
}

impl Console for Capture<'_> {
    fn say_waiting(&mut self) {
        (self.tell)(true);
    }

    fn say(&mut self, text: &str) {
        self.log.notes += &format!("{}\n", printable(text));
    }

    fn run(&mut self, mut cargo: Command) -> io::Result<(Option<i32>, String)> {
        (self.tell)(false);
        cargo.arg(if has_colour(&io::stderr()) { "--color=always" } else { "--color=never" });
        let ((status, stdout), stderr) = through_file(|stderr| {
            through_file(|stdout| {
                cargo.stdout(stdout).stderr(stderr);
                // What cargo finished before it was killed need not be built again.
                match self.task.run_cargo(cargo) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(None),
                    status => status.map(|status| status.code()),
                }
            })
        })?;
        self.log.cargos = stderr;
        self.log.messages = cargo::remarks(&stdout);
        Ok((status, stdout))
    }
}

/// Returns what `work` has had written to the file. A pipe would not do for cargo's output, because on
/// Windows the linker's helpers keep it open long after the build.
fn through_file<T>(work: impl FnOnce(File) -> io::Result<T>) -> io::Result<(T, String)> {
    let (mut file, mut bytes) = (tempfile::tempfile()?, Vec::new());
    let outcome = work(file.try_clone()?)?;
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok((outcome, String::from_utf8_lossy(&bytes).into_owned()))
}

impl Log {
    fn of_level(&self, level: &str) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().map(|said| &said.message).filter(move |said| said.level == level)
    }

    /// All of it, as cargo would have printed it.
    pub fn whole(&self) -> String {
        let rendered = self.messages.iter().map(|said| &*said.message.rendered);
        rendered.chain([&*self.cargos, &*self.notes]).collect()
    }

    /// What to print above the board, which leaves this many `rows`. Errors hide the warnings.
    pub fn brief(&self, rows: usize) -> String {
        let mut errors: Vec<&str> = self.of_level("error").map(|error| &*error.rendered).collect();
        if errors.is_empty() {
            let warning =
                |said: &Diagnostic| format!("warning: {}\n", in_one_line(said, |path| path));
            return self.of_level("warning").map(warning).collect::<String>()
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
        let first = self.of_level("error").next()?;
        Some(in_one_line(first, |path| path.rsplit(['/', '\\']).next().unwrap_or(path)))
    }
}

fn in_one_line(said: &Diagnostic, name: fn(&str) -> &str) -> String {
    let span = said.spans.iter().find(|span| span.is_primary);
    let place = span.map(|span| format!("{}:{}: ", name(&span.file_name), span.line_start));
    printable(place.unwrap_or_default() + said.message.lines().next().unwrap_or_default())
}
