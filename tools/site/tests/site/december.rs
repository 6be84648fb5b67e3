//! The commands as they behave around an unlock. Each run is told what time it is.

use store::calendar::{Puzzle, now};

use super::*;

const PAGE: &str = "<article><h2>--- Day 3: Sleigh ---</h2></article>";

fn with_template(replies: impl IntoIterator<Item = String>) -> User {
    let user = User::new(replies);
    user.write("day-template/src/lib.rs", "aoc_lib! { year = 2015 }");
    user
}

/// The command, this many seconds after 2027's day 3 unlocks.
fn at(user: &User, seconds: i64, line: &str) -> Command {
    let clock_shift = Puzzle { year: 2027, day: 3 }.unlocks_at() as i64 + seconds - now() as i64;
    let order = cli::Order { clock_shift, ..Default::default() };
    user.command(&format!("{} {line}", order.to_word().unwrap()))
}

fn paths(user: &User) -> Vec<String> {
    user.site
        .requests()
        .iter()
        .map(|request| request.split(' ').nth(1).unwrap().to_owned())
        .collect()
}

#[test]
fn start_sends_nothing_while_it_counts_down() {
    let user = with_template([]);
    let mut start = at(&user, -1800, "start").stderr(Stdio::piped()).spawn().unwrap();
    let lines = std::io::BufRead::lines(std::io::BufReader::new(start.stderr.take().unwrap()));
    assert!(lines.map(Result::unwrap).any(|line| line.starts_with("2027 day 3 unlocks in")));
    std::thread::sleep(std::time::Duration::from_millis(500));
    start.kill().and_then(|()| start.wait()).unwrap();
    assert!(paths(&user).is_empty());
}

#[test]
fn after_the_countdown_a_closed_site_is_tried_once_more() {
    let user = with_template([reply(404, ""), reply(200, PAGE), reply(200, "1\n")]);
    expect(&mut at(&user, -2, "start"), true, "created day03-sleigh");
    assert_eq!(paths(&user), ["/2027/day/3", "/2027/day/3", "/2027/day/3/input"]);
}

#[test]
fn there_is_no_third_try_and_no_late_one() {
    for (seconds, tries) in [(3, 2), (60, 1)] {
        let user = with_template([reply(404, ""), reply(404, "")]);
        expect(&mut at(&user, seconds, "start"), false, "not unlocked");
        assert_eq!(paths(&user).len(), tries);
    }
}

#[cfg(unix)]
#[test]
fn a_missing_token_shows_before_the_countdown() {
    for line in ["start", "input --wait"] {
        expect(&mut at(&User::without_token([]), -1800, line), false, "no session token");
    }
}

#[test]
fn an_old_crate_is_not_mistaken_for_todays_puzzle() {
    let user = User::new([reply(200, "1\n"), reply(200, "2\n")]);
    user.write("day03-old/src/lib.rs", "aoc_lib! { year = 2020 }");
    expect(&mut at(&user, 60, "submit --answer 5"), false, "2020 day 3 or to 2027 day 3");
    expect(&mut at(&user, 60, "input"), true, "For 2027 day 3, add -d 3 -y 2027");
    expect(&mut at(&user, -2, "input --wait"), true, "2027 day 3: saved");
    assert_eq!(paths(&user), ["/2020/day/3/input", "/2027/day/3/input"]);
}

#[test]
fn in_july_too_a_typed_answer_needs_its_year_if_two_fit() {
    for other in ["day05-new/src/lib.rs", "inputs/2021/day05.txt"] {
        let user = User::new([]);
        user.write("day05-old/src/lib.rs", "aoc_lib! { year = 2020 }");
        user.write(other, "aoc_lib! { year = 2021 }");
        let mut submit = at(&user, -150 * 86_400, "submit -d 5 --answer 7");
        expect(&mut submit, false, "2020 day 5 or to 2021 day 5: say which with -d and -y");
        assert!(paths(&user).is_empty());
    }
}
