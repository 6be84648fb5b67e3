//! A leaderboard as a table.

use std::cmp::Reverse;

use output::{span, table};
use serde_json::Value;
use store::calendar::{Puzzle, last_day};

const LONGEST_NAME: usize = 60;

struct Member<'a> {
    id: &'a str,
    fields: &'a Value,
}

impl Member<'_> {
    fn name(&self) -> String {
        let name = self.fields["name"].as_str().filter(|name| !name.trim().is_empty());
        name.unwrap_or(&format!("(anonymous user #{})", self.id))
            .chars()
            .take(LONGEST_NAME)
            .collect()
    }

    fn score(&self) -> u64 {
        number(&self.fields["local_score"]).unwrap_or(0)
    }

    /// When each part's star was won.
    fn won_at(&self, day: u32) -> [Option<u64>; 2] {
        ["1", "2"].map(|part| {
            number(&self.fields["completion_day_level"][day.to_string()][part]["get_star_ts"])
        })
    }
}

/// Older years have some numbers as strings.
fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

/// The members in order of `key`, each with a rank, which equal keys share.
fn ranked<K: Ord>(board: &Value, key: impl Fn(&Member<'_>) -> K) -> Vec<(String, Member<'_>)> {
    let members = board["members"].as_object().into_iter().flatten();
    let mut members: Vec<Member<'_>> = members.map(|(id, fields)| Member { id, fields }).collect();
    members.sort_by_cached_key(|member| (key(member), number(&member.fields["last_star_ts"])));
    let keys: Vec<K> = members.iter().map(key).collect();
    keys.iter()
        .map(|own| format!("{:>4}", 1 + keys.partition_point(|other| other < own)))
        .zip(members)
        .collect()
}

pub fn standings(board: &Value, year: u32) -> String {
    let by_day = |mark: &dyn Fn(u32) -> char| (1..=last_day(year)).map(mark).collect::<String>();
    let digit = |digit: u32| char::from_digit(digit, 10).unwrap_or(' ');
    let mut rows = vec![
        vec![
            String::new(),
            String::new(),
            by_day(&|day| if day < 10 { ' ' } else { digit(day / 10) }),
            String::new(),
        ],
        vec![
            "Rank".to_owned(),
            "Score".to_owned(),
            by_day(&|day| digit(day % 10)),
            "Name".to_owned(),
        ],
    ];
    for (rank, member) in ranked(board, |member| Reverse(member.score())) {
        let stars = by_day(&|day| ['.', '+', '*'][member.won_at(day).iter().flatten().count()]);
        rows.push(vec![rank, format!("{:>5}", member.score()), stars, member.name()]);
    }
    table(&rows, 4) + "\n\n* two stars, + one star"
}

/// The time from the unlock to each star, and from the first star to the second.
pub fn times(board: &Value, puzzle: Puzzle) -> String {
    let mut rows =
        vec![["Rank", "Part 1", "Part 2", "Name", "Between"].map(str::to_owned).to_vec()];
    let order = |member: &Member<'_>| {
        let [part1, part2] = member.won_at(puzzle.day).map(|won| won.unwrap_or(u64::MAX));
        (part2, part1)
    };
    for (rank, member) in ranked(board, order)
        .into_iter()
        .filter(|(_, member)| member.won_at(puzzle.day)[0].is_some())
    {
        let time = |won: Option<u64>| {
            won.map_or("-".to_owned(), |won| span(won.saturating_sub(puzzle.unlocks_at())))
        };
        let [part1, part2] = member.won_at(puzzle.day).map(time);
        let between = match member.won_at(puzzle.day) {
            [Some(first), Some(second)] => span(second.saturating_sub(first)),
            _ => "-".to_owned(),
        };
        rows.push(vec![rank, part1, part2, member.name(), between]);
    }
    if rows.len() == 1 { format!("No one has a star for {puzzle} yet.") } else { table(&rows, 5) }
}
