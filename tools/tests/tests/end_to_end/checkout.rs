//! Scratch copies of the workspace. A test takes one that is free and resets it. Each copy keeps
//! its `target` folder, so builds are reused.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

pub use crate::printed::Run;

/// The user's days, template and inputs stay out, so that they cannot affect a test. A copy has
/// the small days and the template in `tests/days` instead.
const LEFT_OUT: [&str; 7] = ["day", "input", "target", "tools", "fuzz", "README", "."];
const BUILT_TOOLS: [&str; 8] =
    ["cli", "harness", "launcher", "macros", "output", "stopwatch", "store", "viewer"];
/// This many tests can run at once.
const COPIES: usize = 4;
/// No test needs the libraries to be quick, and optimising them is slow.
const QUICK_BUILDS: &str = r#"
[profile.release.package."*"]
opt-level = 0
[profile.release.package.yule-viewer]
opt-level = 0
"#;
const TEST_PROFILE: &str = "[profile.test]\nopt-level = 1\ndebug = 'line-tables-only'\n";
/// The day that `with_day` adds.
pub const DAY: &str = "day07-camel-cards";

pub struct Checkout {
    pub root: PathBuf,
    _turn: File,
}

impl Checkout {
    pub fn new() -> Self {
        Self::warm_up();
        let free = (0..COPIES).cycle().find_map(|number| {
            std::thread::sleep(Duration::from_millis(5));
            Self::take(number)
        });
        free.unwrap()
    }

    /// Builds what most tests need in the first copy, and gives the result to the others.
    fn warm_up() {
        let turn = File::create(place(COPIES).with_extension("lock")).unwrap();
        turn.lock().unwrap();
        if !place(COPIES).exists() {
            let first = Self::take(0).unwrap();
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    first.cargo("build -p day01-sums", 0);
                    first.cargo("test --no-run -p day1-template", 0);
                });
                for line in ["-d 1", "show -d 1"] {
                    first.aoc(line, 0);
                }
            });
            (1..COPIES)
                .for_each(|number| copy(&first.root.join("target"), &place(number).join("target")));
            fs::write(place(COPIES), "The copies are warm.").unwrap();
        }
    }

    fn take(number: usize) -> Option<Self> {
        let turn = File::create(place(number).with_extension("lock")).unwrap();
        turn.try_lock().ok()?;
        let checkout = Self { root: place(number), _turn: turn };
        checkout.reset();
        Some(checkout)
    }

    fn reset(&self) {
        fs::create_dir_all(&self.root).unwrap();
        for entry in fs::read_dir(&self.root).unwrap().map(Result::unwrap) {
            if entry.file_name() != "target" {
                fs::remove_dir_all(entry.path())
                    .or_else(|_| fs::remove_file(entry.path()))
                    .unwrap();
            }
        }
        let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
        for entry in fs::read_dir(tests.join("../..")).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name == ".cargo" || !LEFT_OUT.iter().any(|start| name.starts_with(start)) {
                copy(&entry.path(), &self.root.join(name));
            }
        }
        copy(&tests.join("tests/days"), &self.root);
        for tool in BUILT_TOOLS {
            copy(&tests.join("..").join(tool), &self.root.join("tools").join(tool));
        }
        for tool in ["site", "watch"] {
            let package = format!("package = {{ name = 'yule-{tool}', edition = '2024' }}");
            self.write(&format!("tools/{tool}/Cargo.toml"), package);
            copy(
                &self.root.join("tool.rs"),
                &self.root.join("tools").join(tool).join("src/main.rs"),
            );
        }
        self.write(
            "Cargo.toml",
            only_tables(&self.read("Cargo.toml"), &["workspace"]) + TEST_PROFILE,
        );
        let config = only_tables(&self.read(".cargo/config.toml"), &["alias", "env", "profile"]);
        let config = config.replace("opt-level = 3", "opt-level = 0");
        // This lets `--debug` and `cargo test` share one build of the tools.
        let config =
            config.replace("[profile.dev]\n", "[profile.dev]\ndebug = 'line-tables-only'\n");
        self.write(".cargo/config.toml", config + QUICK_BUILDS);
    }

    /// With 2023's day 7 as `new` makes it, but with this code in its library.
    pub fn with_day(code: &str) -> Self {
        let checkout = Self::new();
        checkout.aoc("new -d 7 -y 2023 camel-cards", 0);
        checkout.write_day(code);
        checkout.write_example("example", "x", "");
        checkout
    }

    /// A second checkout with the same files and times. A command that runs there shares our `target`.
    pub fn twin(&self) -> PathBuf {
        let twin = self.root.with_extension("twin");
        let _ = fs::remove_dir_all(&twin);
        let entries = fs::read_dir(&self.root).unwrap().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.file_name() != "target") {
            copy(&entry.path(), &twin.join(entry.file_name()));
        }
        twin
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
        cargo
            .env("CARGO_TERM_COLOR", "never")
            .env("YULE_TEST_PROGRAM", env!("CARGO_BIN_EXE_yule-tests"));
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

/// Leaves out the tables that a user has added, since a test may add the same ones.
fn only_tables(toml: &str, kept: &[&str]) -> String {
    let mut is_kept = false;
    let lines = toml.split_inclusive('\n').filter(|line| {
        if let Some(header) = line.trim_start().strip_prefix('[') {
            is_kept = kept.iter().any(|name| header.starts_with(name));
        }
        is_kept
    });
    lines.collect::<String>() + "\n"
}

#[test]
fn a_copy_does_not_take_the_users_tables() {
    let manifest = "[workspace]\na = 1\n[profile.release]\nb = 2\n[workspace.package]\nc = 3";
    assert_eq!(
        only_tables(manifest, &["workspace"]),
        "[workspace]\na = 1\n[workspace.package]\nc = 3\n"
    );
}

fn place(number: usize) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("checkout-{number}"))
}

/// Copies a file or a folder with its modification times, so that cargo sees no change.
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
        fs::copy(from, to).unwrap();
        // Git's objects are read-only, and only Windows needs to write to a file to set its time.
        File::options()
            .read(true)
            .write(cfg!(windows))
            .open(to)
            .unwrap()
            .set_modified(from.metadata().unwrap().modified().unwrap())
            .unwrap();
    }
}
