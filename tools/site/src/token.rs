//! Finds and stores the session token. No message ever holds it.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use base::files::{self, Readers};
use base::output::note;
use base::site::NEEDS_TOKEN;
use base::{Failure, text};
use directories::{BaseDirs, ProjectDirs};

/// Those of aocd and aoc-cli.
const VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];
const HOW_TO_GET_ONE: &str = "To get one, log in to adventofcode.com, copy the `session` cookie from your browser's \
                              developer tools, and run `cargo aoc credentials`";

pub struct Token {
    secret: String,
    /// The variable or file that it came from.
    source: String,
}

impl Token {
    fn new(text: &str, source: &str) -> Result<Self, Failure> {
        let secret = text.trim().trim_start_matches("session=");
        let fits_a_cookie = |byte: u8| byte.is_ascii_graphic() && !b"\",;\\".contains(&byte);
        if secret.is_empty() || !secret.bytes().all(fits_a_cookie) {
            return Err(needed(&format!("{source} does not hold a session token")));
        }
        Ok(Self { secret: secret.to_owned(), source: source.to_owned() })
    }

    pub fn cookie(&self) -> String {
        format!("session={}", self.secret)
    }

    pub fn redact(&self, text: &str) -> String {
        // So short a token is not a real one, and would match ordinary words.
        if self.secret.len() < 8 { text.to_owned() } else { text.replace(&self.secret, "[token]") }
    }
}

/// The first token in a variable, our own file, or another tool's.
pub fn find() -> Result<Option<Token>, Failure> {
    if let Some((name, value)) = first_variable() {
        return Token::new(&value, name).map(Some);
    }
    for path in files().into_iter().flatten().filter(|path| path.is_file()) {
        let source = path.display().to_string();
        // The reader's own message could quote the file.
        let text = text::read_file(&path).map_err(|_| needed(&format!("cannot read {source}")))?;
        let text = if path.ends_with("credentials.toml") { session_in_toml(&text) } else { &text };
        if !text.trim().is_empty() {
            return Token::new(text, &source).map(Some);
        }
    }
    Ok(None)
}

pub fn require() -> Result<Token, Failure> {
    find()?.ok_or_else(|| needed("there is no session token"))
}

/// The failure for a reply that points to a dead token.
pub fn refused(token: Option<&Token>, what: &str) -> Failure {
    match token {
        Some(token) => needed(&format!(
            "{what}, so the token in {} has probably expired and you need a new one",
            token.source
        )),
        None => needed(&format!("{what}, and there is no session token")),
    }
}

fn needed(why: &str) -> Failure {
    note(format_args!("error: {why}.\n{HOW_TO_GET_ONE}."));
    Failure::Reported(NEEDS_TOKEN)
}

/// `cargo aoc credentials`.
pub fn store(argument: Option<&str>) -> Result<(), Failure> {
    let unreadable = || Failure::error("cannot read the token");
    let text = match argument.filter(|&argument| argument != "-") {
        Some(argument) => argument.to_owned(),
        None if io::stdin().is_terminal() => {
            rpassword::prompt_password("The `session` cookie of adventofcode.com (hidden): ")
                .map_err(|_| unreadable())?
        }
        None => text::read("standard input", io::stdin()).map_err(|_| unreadable())?,
    };
    let token = Token::new(&text, "what you gave").map_err(|_| Failure::Reported(1))?;
    let path = own_file().ok_or_else(|| Failure::error("cannot find your home folder"))?;
    files::replace(&path, format!("{}\n", token.secret).as_bytes(), Readers::OwnerOnly)?;
    note(format_args!("Stored the token in {}", path.display()));
    if let Some((name, _)) = first_variable() {
        note(format_args!("note: {name} is set, and is used in its place"));
    }
    Ok(())
}

fn first_variable() -> Option<(&'static str, String)> {
    VARIABLES.into_iter().find_map(|name| {
        Some((name, env::var(name).ok().filter(|value| !value.trim().is_empty())?))
    })
}

fn own_file() -> Option<PathBuf> {
    crate::folders().map(|folders| folders.config_dir().join("token"))
}

/// Ours, aocd's, aoc-cli's two, and cargo-aoc's.
fn files() -> [Option<PathBuf>; 5] {
    let user = BaseDirs::new();
    [
        own_file(),
        user.as_ref().map(|user| user.home_dir().join(".config/aocd/token")),
        user.as_ref().map(|user| user.home_dir().join(".adventofcode.session")),
        user.as_ref().map(|user| user.config_dir().join("adventofcode.session")),
        ProjectDirs::from("com.github", "gobanos", "cargo-aoc")
            .map(|folders| folders.config_dir().join("credentials.toml")),
    ]
}

/// cargo-aoc writes the one line `session = "…"`.
fn session_in_toml(text: &str) -> &str {
    let value = text
        .lines()
        .filter_map(|line| line.split_once('='))
        .find(|(key, _)| key.trim() == "session");
    value.and_then(|(_, value)| value.split(['"', '\'']).nth(1)).unwrap_or_default()
}
