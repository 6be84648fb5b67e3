//! The scratch copy. It is reset for each test but keeps its place, so that builds are reused.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The user's own days and inputs stay out, so that they cannot affect a test. The copy has two
/// small days instead, which no test edits.
const LEFT_OUT: [&str; 6] = ["day", "input", "target", "fuzz", "README", "."];
/// The day that `with_day` adds.
pub const DAY: &str = "day07-camel-cards";

pub struct Checkout {
    pub root: PathBuf,
    _turn: File,
}

pub struct Run {
    pub stdout: String,
    pub stderr: String,
}

impl Checkout {
    pub fn new() -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checkout");
        fs::create_dir_all(&root).unwrap();
        let turn = File::create(root.with_extension("lock")).unwrap();
        turn.lock().unwrap();
        for entry in fs::read_dir(&root).unwrap().map(Result::unwrap) {
            if entry.file_name() != "target" {
                fs::remove_dir_all(entry.path())
                    .or_else(|_| fs::remove_file(entry.path()))
                    .unwrap();
            }
        }
        let launcher = Path::new(env!("CARGO_MANIFEST_DIR"));
        for entry in fs::read_dir(launcher.join("../..")).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name == ".cargo"
                || name == "day-template"
                || !LEFT_OUT.iter().any(|start| name.starts_with(start))
            {
                copy(&entry.path(), &root.join(name));
            }
        }
        copy(&launcher.join("tests/days"), &root);
        Self { root, _turn: turn }
    }

    /// With 2023's day 7 as `new` makes it, but with this code in its library.
    pub fn with_day(code: &str) -> Self {
        let checkout = Self::new();
        checkout.aoc("new -d 7 -y 2023 camel-cards", 0);
        checkout.write_day(code);
        checkout
    }

    pub fn write_day(&self, code: &str) {
        let source = format!("use aoc_runner_derive::*;\n{code}\naoc_lib! {{ year = 2023 }}\n");
        self.write(&format!("{DAY}/src/lib.rs"), source);
    }

    pub fn write_example(&self, stem: &str, text: &str, answers: &str) {
        self.write(&format!("{DAY}/{stem}.txt"), text);
        self.write(&format!("{DAY}/{stem}.answers"), answers);
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.root.join(file).parent().unwrap()).unwrap();
        fs::write(self.root.join(file), contents).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "{file} has no {old}");
        self.write(file, self.read(file).replacen(old, new, 1));
    }

    /// `cargo` with these arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(line.split(' ')).current_dir(&self.root).stdin(Stdio::null());
        cargo.env("CARGO_TARGET_DIR", self.root.join("target")).env_remove("RUST_BACKTRACE");
        cargo.env("CARGO_TERM_COLOR", "never");
        cargo
    }

    #[track_caller]
    pub fn cargo(&self, line: &str, status: i32) -> Run {
        Run::of(&mut self.command(line), status)
    }

    /// Runs the launcher by the alias that no installed program can shadow.
    #[track_caller]
    pub fn aoc(&self, line: &str, status: i32) -> Run {
        Run::of(&mut self.command(format!("advent {line}").trim()), status)
    }
}

/// Keeps the times, by which cargo knows that nothing has changed.
pub fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::read_dir(from)
            .unwrap()
            .map(Result::unwrap)
            .for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    } else {
        // Under their own name, the small days' manifests would make them packages here.
        let to = &if to.ends_with("Cargo.toml.in") { to.with_extension("") } else { to.to_owned() };
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::write(to, fs::read(from).unwrap()).unwrap();
        File::options()
            .write(true)
            .open(to)
            .unwrap()
            .set_modified(from.metadata().unwrap().modified().unwrap())
            .unwrap();
    }
}

impl Run {
    #[track_caller]
    pub fn of(command: &mut Command, status: i32) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            output.status.code() == Some(status) && !stderr.contains(['\x1b', '\x07']),
            "{command:?}: {}\n{stdout}\n{stderr}",
            output.status
        );
        Self { stdout, stderr }
    }

    pub fn answers(&self) -> Vec<&str> {
        self.stdout.lines().filter_map(|line| Some(line.split_once(" : ")?.1)).collect()
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, words: &str) -> Self {
        assert!(!self.stderr.contains(words), "{words:?} in:\n{}", self.stderr);
        self
    }

    /// Standard output, which must be all JSON.
    pub fn records(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} in:\n{}", self.stdout);
        self
    }
}
