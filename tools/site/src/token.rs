//! Finds the session token. No message ever holds it.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use directories::{BaseDirs, ProjectDirs};
use launcher::manifest::Toml;
use store::text;

/// The variables that aocd and aoc-cli read.
const VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

#[derive(Clone)]
pub struct Token {
    pub secret: String,
    /// The variable or file that it came from.
    source: String,
}

/// Takes the token out of one tool's file.
type Format = fn(String) -> Option<String>;

impl Token {
    pub fn new(text: &str, source: &str) -> Result<Self> {
        let secret = real_one_in(text).or(candidates(text).next()).unwrap_or_default();
        let fits_a_cookie = |byte: u8| byte.is_ascii_graphic() && !b"\",;\\=:".contains(&byte);
        ensure!(
            !secret.is_empty() && secret.bytes().all(fits_a_cookie),
            "{source} does not hold a session token.\n{}",
            how_to_get_one()
        );
        Ok(Self { secret: secret.to_owned(), source: source.to_owned() })
    }

    pub fn redact(&self, text: &str) -> String {
        // A token this short is not a real one, and it could match ordinary words.
        if self.secret.len() < 8 { text.to_owned() } else { text.replace(&self.secret, "[token]") }
    }
}

/// The token in what the user has copied, if it has a real one's 96 or 128 hex digits. Anything else
/// is a stray word, a part of a token, or a token that was pasted twice.
pub fn real_one_in(text: &str) -> Option<&str> {
    candidates(text).find(|word| {
        [96, 128].contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

/// Each word that follows the name `session`, and then the first line. Browsers put `=`, `:`, a tab or a
/// line end after the name. We go by that name, because the value of the cookie `ru` looks like a token too.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let named = text.split(';').flat_map(|cookie| {
        let words = cookie.split(|c: char| c.is_whitespace() || "=:\"'".contains(c));
        let words = words.filter(|word| !word.is_empty());
        words
            .clone()
            .zip(words.skip(1))
            .filter(|&(name, _)| name == "session")
            .map(|(_, value)| value)
    });
    named.chain(text.trim().lines().next().map(|line| line.trim().trim_matches(['"', '\''])))
}

/// The first token in a variable, our own file, or another tool's.
pub fn find() -> Result<Option<Token>> {
    if let Some((name, value)) = first_variable() {
        return Token::new(&value, name).map(Some);
    }
    for (path, format) in files().into_iter().filter(|(path, _)| path.is_file()) {
        let source = path.display().to_string();
        // The reader's own message could quote the file.
        let text = text::read_file(&path).map_err(|_| anyhow!("cannot read {source}"))?;
        if let Some(text) = format(text).filter(|text| !text.trim().is_empty()) {
            return Token::new(&text, &source).map(Some);
        }
    }
    Ok(None)
}

pub fn require() -> Result<Token> {
    find()?.with_context(|| format!("there is no session token.\n{}", how_to_get_one()))
}

/// Storing a token would not help while a variable overrides it.
pub fn how_to_get_one() -> String {
    let then = match first_variable() {
        Some((name, _)) => format!("put it in {name}, which overrides any stored token"),
        None => "run `cargo aoc credentials`".to_owned(),
    };
    format!(
        "To get one, log in to adventofcode.com, copy the `session` cookie from your browser's developer tools, and {then}."
    )
}

/// The message for a reply that may or may not mean a dead token.
pub fn in_doubt(token: &Token, what: &str) -> String {
    format!(
        "{what}. If that goes on, the token in {} may be the cause.\n{}",
        token.source,
        how_to_get_one()
    )
}

/// The message for a reply that points to a dead token.
pub fn refused(token: Option<&Token>, what: &str) -> String {
    match token {
        Some(Token { source, .. }) => {
            format!("{what}, so the token in {source} has probably expired.\n{}", how_to_get_one())
        }
        None => format!("{what}, and there is no session token.\n{}", how_to_get_one()),
    }
}

pub fn first_variable() -> Option<(&'static str, String)> {
    VARIABLES.into_iter().find_map(|name| Some((name, variable(name)?)))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

pub fn own_file() -> Option<PathBuf> {
    crate::folders().map(|folders| folders.config_dir().join("token"))
}

/// The files that may hold a token: ours, then aocd's, aoc-cli's and cargo-aoc's.
fn files() -> Vec<(PathBuf, Format)> {
    let first_word: Format = |text| text.split_whitespace().next().map(str::to_owned);
    let session: Format = |text| Toml::parse(&text)?.string("session");
    let user = BaseDirs::new();
    let in_home = |path: &str| match Path::new(path).strip_prefix("~") {
        Ok(rest) => Some(user.as_ref()?.home_dir().join(rest)),
        Err(_) => Some(PathBuf::from(path)),
    };
    let aocd = variable("AOCD_CONFIG_DIR").or(variable("AOCD_DIR"));
    let cargo_aoc = ProjectDirs::from("com.github", "gobanos", "cargo-aoc");
    let files: [(Option<PathBuf>, Format); 6] = [
        (own_file(), Some),
        (aocd.and_then(|folder| in_home(&format!("{folder}/token"))), first_word),
        (in_home("~/.config/aocd/token"), first_word),
        (in_home("~/.adventofcode.session"), Some),
        (user.as_ref().map(|user| user.config_dir().join("adventofcode.session")), Some),
        (cargo_aoc.map(|folders| folders.config_dir().join("credentials.toml")), session),
    ];
    files.into_iter().filter_map(|(path, format)| Some((path?, format))).collect()
}
