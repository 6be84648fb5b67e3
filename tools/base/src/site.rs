//! What the other programs need to know of the site and its client.

/// The variable that carries the solver's answer to `submit`.
pub const SOLVED_ANSWER: &str = "YULE_SOLVED_ANSWER";

/// The client's exit status for a missing or expired token. The user sees status 1.
pub const NEEDS_TOKEN: u8 = 3;

/// How the site's reply starts when the token is missing or has expired.
pub const LOG_IN_REPLY: &str = "Puzzle inputs differ by user";

/// If `text` is something that the site sends in place of an input: what it is, and what to do.
pub fn stand_in_for_input(text: &str) -> Option<&'static str> {
    let starts_with = |words: &str| {
        text.trim_start().get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
    };
    if starts_with(LOG_IN_REPLY) {
        Some(
            "this is the site's request to log in, so the token was missing or had expired. Store one with `cargo aoc credentials`, delete this file, and run `cargo aoc input`",
        )
    } else if starts_with("Please don't repeatedly request") {
        Some(
            "this is the site's reply from before the puzzle unlocked. Delete this file and run `cargo aoc input`",
        )
    } else if ["<!doctype", "<html", "<head>", "<body", "<?xml"].into_iter().any(starts_with) {
        Some("this is an HTML page, not a puzzle input. Delete this file and run `cargo aoc input`")
    } else {
        None
    }
}
