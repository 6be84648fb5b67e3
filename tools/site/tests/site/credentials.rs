use std::os::unix::fs::PermissionsExt;

use super::*;

#[test]
fn a_token_is_stored_for_its_owner_only() {
    let user = User::without_token([reply(200, "1\n")]);
    expect(&mut user.command("credentials older"), true, "Stored");
    user.write("piped", &format!("session={TOKEN}\r\n"));
    let printed = expect(
        user.command("credentials").stdin(fs::File::open(user.path("piped")).unwrap()),
        true,
        "Stored",
    );
    let file = printed.trim().strip_prefix("Stored the token in ").unwrap();
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);

    expect(&mut user.command("credentials"), false, "does not hold a session token");
    expect(
        &mut user.command(&format!("credentials {TOKEN};x")),
        false,
        "does not hold a session token",
    );
    expect(&mut user.command(&format!("credentials a {TOKEN}")), false, "one token only");
    expect(&mut user.command("input -y 2022 -d 1"), true, "Saved");
    assert!(user.site.requests()[0].contains(&format!("cookie: session={TOKEN}\r\n")));
}

#[cfg(target_os = "linux")]
#[test]
fn other_tools_tokens_are_found_in_order() {
    let user = User::without_token([]);
    let sends = |command: &mut Command, token: &str| {
        expect(command, false, "503");
        assert!(
            user.site.requests().last().unwrap().contains(&format!("session={token}\r\n")),
            "{token}"
        );
    };
    let input = || user.command("input -y 2022 -d 1");
    expect(&mut input(), false, "cargo aoc credentials");
    for (file, text, token) in [
        (".config/cargo-aoc/credentials.toml", "session = \"a\"\n", "a"),
        (".config/adventofcode.session", "b", "b"),
        (".adventofcode.session", "c\n", "c"),
        (".config/aocd/token", "d", "d"),
        (".config/yule/token", "e\n", "e"),
    ] {
        user.write(file, text);
        sends(&mut input(), token);
    }
    sends(input().env("ADVENT_OF_CODE_SESSION", "f"), "f");
    sends(input().env("ADVENT_OF_CODE_SESSION", "f").env("AOC_SESSION", "g"), "g");
}
