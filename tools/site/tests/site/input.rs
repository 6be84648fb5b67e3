use super::*;

const INPUT: &str = "input -y 2022 -d 7";

#[test]
fn an_input_is_downloaded_once() {
    let user = User::new([reply(200, " 1\n\n2\n")]);
    expect(user.command(INPUT).env("AOC_CONTACT", "me@example.com"), true, "2022 day 7: saved");
    expect(&mut user.command(INPUT), true, "already there");
    assert_eq!(user.read("inputs/2022/day07.txt").unwrap(), " 1\n\n2\n");
    let [request] = &user.site.requests()[..] else { panic!("expected one request") };
    assert!(request.starts_with("GET /2022/day/7/input "));
    assert!(request.contains("user-agent: yule/") && request.contains("(me@example.com)"));
}

#[test]
fn nothing_but_an_input_is_saved() {
    let log_in = "Puzzle inputs differ by user.  Please log in to get your puzzle input.";
    for (reply, words) in [
        (
            reply(404, "Please don't repeatedly request this endpoint before it unlocks!"),
            "not unlocked",
        ),
        (reply(400, log_in), "expired"),
        (reply(200, log_in), "expired"),
        (reply(302, ""), "expired"),
        (reply(500, "oops"), "If that goes on, the token"),
        (reply(200, "\n"), "empty"),
        (reply(200, "\u{feff}<html>Busy\n"), "a page in place"),
        (reply(200, "<!-- proxy -->Busy\n"), "a page in place"),
        (reply(200, " <H1>Busy</H1>\n"), "a page in place"),
        (reply(200, LOGGED_OUT), "expired"),
        ("HTTP/1.1 200 OK\r\n\r\n12\n3".to_owned(), "cut short"),
        (reply(200, &format!("<!DOCTYPE html><p>Hello \x1b[2J{TOKEN}")), "Hello"),
        (reply(200, "1234567890").replace("67890", ""), "no whole reply"),
        (reply(200, &"1".repeat(9 << 20)), "limit of 8 MiB"),
    ] {
        let user = User::new([reply]);
        assert!(expect(&mut user.command(INPUT), false, words).starts_with("error: 2022 day 7: "));
        assert!(!user.path("inputs").exists());
        assert_eq!(user.site.requests().len(), 1, "{words}");
    }
}

#[test]
fn nothing_is_sent_before_the_unlock() {
    let user = User::new([]);
    for command in ["input", "read", "start", "submit -p 1 --answer 1"] {
        expect(&mut user.command(&format!("{command} -y 9999 -d 1")), false, "unlocks in");
    }
    assert!(user.site.requests().is_empty());
}

#[test]
fn https_opens_with_a_tls_handshake() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    let first_byte = std::thread::spawn(move || {
        let mut byte = [0];
        std::io::Read::read_exact(&mut listener.accept().unwrap().0, &mut byte).map(|()| byte[0])
    });
    expect(User::new([]).command(INPUT).env("AOC_BASE_URL", url), false, "no whole reply");
    assert_eq!(first_byte.join().unwrap().unwrap(), 0x16);
}

#[test]
fn a_real_input_takes_the_place_of_what_is_none() {
    for (old, new) in [
        ("", "<x=1, y=2>\n"),
        ("Puzzle inputs differ by user.", "<v>^\n"),
        ("<html>Busy", "<<>>\n"),
    ] {
        let user = User::new([format!("HTTP/1.1 200 OK\r\n\r\n{new}")]);
        user.write("inputs/2022/day07.txt", old);
        expect(&mut user.command(INPUT), true, "saved");
        expect(&mut user.command(INPUT), true, "already there");
        assert_eq!(user.read("inputs/2022/day07.txt").unwrap(), new);
    }
}

#[test]
fn another_accounts_input_never_joins_the_verdicts_but_a_renewed_token_gets_its_own() {
    let [mine, other] = ["1\n", "2\n"].map(|input| reply(200, input));
    let wrong = article("That's not the right answer.");
    let solved = reply(200, "<article>Add.</article><p>Your puzzle answer was <code>4</code>.</p>");
    let user = User::new([mine.clone(), wrong, mine, other.clone(), solved, other.clone(), other]);
    let [input, digest, guesses] =
        ["txt", "digest.json", "guesses.json"].map(|ending| format!("inputs/2022/day07.{ending}"));
    expect(&mut user.command(INPUT), true, "saved");
    expect(&mut user.command("submit -y 2022 -d 7 --answer 5"), false, "not the right answer");
    fs::remove_file(user.path(&input)).unwrap();
    expect(user.command(INPUT).env("AOC_SESSION", "renewed"), true, "saved");

    fs::remove_file(user.path(&input)).unwrap();
    let files = || [&input, &digest, &guesses].map(|file| user.read(file));
    let before = files();
    let refusal = expect(user.command(INPUT).env("AOC_SESSION", "other"), false, "another account");
    assert!(
        refusal.contains("day07.guesses.json\n") && !refusal.contains("day07.txt"),
        "{refusal}"
    );
    expect(user.command("read -y 2022 -d 7").env("AOC_SESSION", "other"), true, "not recorded");
    assert_eq!(files(), before);

    fs::remove_file(user.path(&guesses)).unwrap();
    expect(user.command(INPUT).env("AOC_SESSION", "other"), true, "saved");
    assert_eq!(user.read(&input).unwrap(), "2\n");
}

#[test]
fn a_digest_that_is_left_alone_does_not_disown_the_next_accounts_verdicts() {
    let [mine, other] = ["1\n", "2\n"].map(|input| reply(200, input));
    let user = User::new([mine, other.clone(), article("That's not the right answer."), other]);
    expect(&mut user.command(INPUT), true, "saved");
    fs::remove_file(user.path("inputs/2022/day07.txt")).unwrap();
    let mut submit = user.command("submit -y 2022 -d 7 --answer 5");
    expect(submit.env("AOC_SESSION", "other"), false, "not the right answer");
    expect(user.command(INPUT).env("AOC_SESSION", "other"), true, "saved");
}
