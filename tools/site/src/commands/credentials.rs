//! `cargo aoc credentials`.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use output::{note, usage};
use store::{files, text};

use crate::client::{self, CONTACT_ADVICE};
use crate::{prompt, token};

pub fn credentials(flags: &cli::Credentials) -> Result<()> {
    // A reader's own message could quote the token.
    let text = match &flags.token[..] {
        [_, _, ..] => return Err(usage("give one token only")),
        [token] if token != "-" => Some(token.clone()),
        _ if io::stdin().is_terminal() => {
            let question = "The `session` cookie of adventofcode.com (hidden): ";
            Some(prompt::hidden(question, |text| token::real_one_in(text).is_some())?)
        }
        _ => text::read("standard input", io::stdin()).ok(),
    };
    let text = text.context("cannot read the token")?;
    let token = token::real_one_in(&text).with_context(|| {
        format!(
            "what you gave does not hold a session token, which has 96 or 128 hex digits. Nothing was stored.\n{}",
            token::how_to_get_one()
        )
    })?;
    let path = token::own_file().context("cannot find your home folder")?;
    files::replace_secret(&path, &format!("{token}\n"))?;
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
