//! The client, end to end, against a stand-in for the site.

// On Windows the home folder cannot be swapped for a scratch one. So the tests that store a token,
// or that need there to be none, run on Unix only.
#[cfg(unix)]
mod credentials;
mod december;
#[cfg(target_os = "linux")]
mod https;
mod input;
mod read;
mod season;
mod stand_in;
mod submit;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use stand_in::{StandIn, article, reply};

const LOGGED_OUT: &str = r#"<header><a href="/2022/auth/login">[Log In]</a></header>"#;
const TOKEN: &str = "53616c7465645f5f0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

/// Someone with a home folder of their own, who works in it.
struct User {
    home: tempfile::TempDir,
    site: StandIn,
}

impl User {
    fn without_token(replies: impl IntoIterator<Item = String>) -> Self {
        Self { home: tempfile::tempdir().unwrap(), site: StandIn::new(replies) }
    }

    fn new(replies: impl IntoIterator<Item = String>) -> Self {
        let user = Self::without_token(replies);
        user.write(".config/aocd/token", TOKEN);
        user
    }

    fn path(&self, file: &str) -> PathBuf {
        self.home.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.path(file)).ok()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yule-site"));
        self.site.confine(&mut command, self.home.path());
        if cfg!(windows) {
            command.env("AOC_SESSION", TOKEN);
        }
        command.args(line.split(' ')).current_dir(self.home.path()).stdin(Stdio::null());
        command
    }
}

/// Runs a command that must succeed or fail, and say `words`. Returns all that it printed.
#[track_caller]
fn expect(command: &mut Command, succeeds: bool, words: &str) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() == succeeds && printed.contains(words), "{printed}");
    assert!(
        !printed.contains(TOKEN)
            && !printed.contains(['\x1b', '\x07'])
            && !printed.contains("panicked"),
        "{printed}"
    );
    printed
}
