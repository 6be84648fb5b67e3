use super::*;

const BOARD: &str = r#"{"members": {
    "1": {"name": "A\u001b[2J\nB", "local_score": 5, "completion_day_level": {"2": {"1": {"get_star_ts": 1764651700}}}},
    "2": {"name": null, "local_score": 12, "completion_day_level":
        {"2": {"1": {"get_star_ts": "1764651900"}, "2": {"get_star_ts": 1764655300}}}},
    "3": {"name": "C", "local_score": 5}
}}"#;

#[test]
fn stars_come_from_the_calendar() {
    let calendar = r#"<pre class="calendar"><a class="calendar-day1 calendar-verycomplete"></a>
        <a class="calendar-day12 calendar-complete"></a><a class="calendar-day2"></a></pre>"#;
    let user = User::new([
        reply(200, calendar),
        reply(200, &calendar.replacen("calendar", "calendar calendar-perfect", 1)),
        reply(200, &format!("{LOGGED_OUT}{calendar}")),
        reply(200, "Maintenance"),
    ]);
    user.write("day02-gifts/src/lib.rs", "aoc_lib! { year = 2025 }");
    let stars = || user.command("stars -y 2025");
    let printed = expect(&mut stars(), true, "  1  **\n  2  --     day02-gifts\n");
    assert!(printed.ends_with(" 12  *-\n\n2025: 3 of 24 stars\n"), "{printed}");
    expect(&mut stars(), true, "24 of 24");
    expect(&mut stars(), false, "expired");
    expect(&mut stars(), false, "holds no calendar");
}

#[test]
fn a_leaderboard_is_fetched_once_in_fifteen_minutes() {
    let user = User::new([reply(200, BOARD), reply(302, "")]);
    let board = || user.command("leaderboard 77-1a2b3c4d -y 2025");
    let standings = "\
Rank  Score  123456789012  Name
   1     12  .*..........  (anonymous user #2)
   2      5  .+..........  A\\u{1b}[2J B
   2      5  ............  C
";
    expect(&mut board(), true, standings);
    let times = "   1  5m 0s   1h 1m 40s  (anonymous user #2)  56m 40s\n   2  1m 40s  -          A";
    assert!(expect(board().arg("-d2"), true, times).contains("s old"));
    let [request] = &user.site.requests()[..] else { panic!("expected one request") };
    assert!(request.starts_with("GET /2025/leaderboard/private/view/77.json "));

    user.write(
        "inputs/2025/leaderboard-77.json",
        &format!(r#"{{"fetched_at": 1, "board": {BOARD}}}"#),
    );
    assert!(expect(&mut board(), false, "no such board").contains(standings));
}

#[test]
fn a_failed_request_counts_and_a_400_is_no_fault_of_the_token() {
    let user = User::new([reply(400, ""), reply(200, BOARD)]);
    let board = || user.command("leaderboard 77 -y 2025");
    assert!(!expect(&mut board(), false, "no such board").contains("token"));
    expect(&mut board(), false, "Try again in 1");
    assert_eq!(user.site.requests().len(), 1);
    user.write("inputs/2025/leaderboard-77.failed", "1");
    expect(&mut board(), true, "anonymous");
}
