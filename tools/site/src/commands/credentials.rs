//! `cargo aoc credentials`.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use output::{note, usage};
use store::{files, text};

use crate::client::{self, CONTACT_ADVICE};
use crate::token::{self, Token};

pub fn credentials(flags: &cli::Credentials) -> Result<()> {
    // A reader's own message could quote the token.
    let text = match &flags.token[..] {
        [_, _, ..] => return Err(usage("give one token only")),
        [token] if token != "-" => Some(token.clone()),
        _ if io::stdin().is_terminal() => {
            rpassword::prompt_password("The `session` cookie of adventofcode.com (hidden): ").ok()
        }
        _ => text::read("standard input", io::stdin()).ok(),
    };
    let token = Token::new(&text.context("cannot read the token")?, "what you gave")?;
    let path = token::own_file().context("cannot find your home folder")?;
    files::replace_secret(&path, &format!("{}\n", token.secret))?;
    note(format_args!("Stored the token in {}", path.display()));
    if let Some((name, _)) = token::first_variable() {
        note(format_args!("note: {name} is set, and is used in its place"));
    }
    match client::contact() {
        Some(contact) => {
            note(format_args!("Requests name {contact} as their contact. AOC_CONTACT changes that"))
        }
        None => note(format_args!("Requests name no contact yet. {CONTACT_ADVICE}")),
    }
    Ok(())
}
