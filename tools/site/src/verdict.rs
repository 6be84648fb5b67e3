//! What the site says about an answer.

use store::verdicts::Verdict;

/// The verdict in a reply's words, and the seconds to wait before the next answer.
pub fn read(words: &str) -> Option<(Verdict, u64)> {
    let words = words.to_lowercase().replace('’', "'");
    let says = |phrase: &str| words.contains(phrase);
    if says("that's not the right answer") {
        let verdict = match (says("answer is too high"), says("answer is too low")) {
            (true, false) => Verdict::TooHigh,
            (false, true) => Verdict::TooLow,
            _ => Verdict::Wrong,
        };
        Some((verdict, penalty(&words).unwrap_or(0)))
    } else if says("you gave an answer too recently") {
        Some((Verdict::TooSoon, time_left(&words).unwrap_or(60)))
    } else if says("you don't seem to be solving the right level") {
        Some((Verdict::WrongLevel, 0))
    } else {
        let is_right = says("that's the right answer") || says("you've finished every puzzle");
        is_right.then_some((Verdict::Right, 0))
    }
}

/// From "please wait one minute" or "please wait 5 minutes".
fn penalty(words: &str) -> Option<u64> {
    let (minutes, _) = words.split_once("please wait ")?.1.split_once(" minute")?;
    Some(60 * u64::from(if minutes == "one" { 1_u16 } else { minutes.parse().ok()? }))
}

/// From "you have 4m 12s left to wait".
fn time_left(words: &str) -> Option<u64> {
    let (_, time) = words.split_once(" left to wait")?.0.rsplit_once("you have ")?;
    let seconds = |part: &str| {
        let in_unit = |(unit, size): (char, u64)| {
            Some(size * u64::from(part.strip_suffix(unit)?.parse::<u16>().ok()?))
        };
        [('h', 3600), ('m', 60), ('s', 1)].into_iter().find_map(in_unit)
    };
    time.split(' ').map(seconds).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_are_read_in_each_spelling() {
        for (words, expected) in [
            (
                "That's not the right answer. Please wait one minute before trying again.",
                (Verdict::Wrong, 60),
            ),
            (
                "That's not the right answer; your answer is too low. So please wait 5 minutes.",
                (Verdict::TooLow, 300),
            ),
            (
                "You gave an answer too recently; you have to wait. You have 4m 12s left to wait.",
                (Verdict::TooSoon, 252),
            ),
            ("You gave an answer too recently. You have 9s left to wait.", (Verdict::TooSoon, 9)),
        ] {
            assert_eq!(read(words), Some(expected));
        }
    }
}
