use std::os::unix::fs::PermissionsExt;

use super::*;

#[test]
fn a_token_is_stored_for_its_owner_only() {
    let user = User::without_token([reply(200, "1\n")]);
    expect(&mut user.command(&format!("credentials {}", "0".repeat(128))), true, "Stored");
    user.write("piped", &format!("session={TOKEN}\r\n"));
    let printed = expect(
        user.command("credentials").stdin(fs::File::open(user.path("piped")).unwrap()),
        true,
        "Stored",
    );
    let file = printed.lines().next().unwrap().strip_prefix("Stored the token in ").unwrap();
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);

    expect(&mut user.command("credentials"), false, "does not hold a session token");
    expect(
        &mut user.command(&format!("credentials {TOKEN};x")),
        false,
        "does not hold a session token",
    );
    expect(&mut user.command(&format!("credentials a {TOKEN}")), false, "one token only");
    expect(&mut user.command("credentials help"), true, "Usage");
    expect(&mut user.command("input -y 2022 -d 1"), true, "saved");
    assert!(user.site.requests()[0].contains(&format!("cookie: session={TOKEN}\r\n")));
}

#[test]
fn the_token_is_taken_from_a_cookie_as_browsers_copy_it() {
    let user = User::without_token([]);
    let give = |form: &str| {
        let mut command = user.command("credentials");
        let copied = form.replace("TOKEN", TOKEN).replace("OTHER", &"a".repeat(96));
        user.write("piped", &copied.replace("HALF", &TOKEN[..48]));
        command.stdin(fs::File::open(user.path("piped")).unwrap());
        command
    };
    for form in [
        "Cookie: _ga=1; session=TOKEN; _gid=2",
        "cookie:session=TOKEN; old_session=1",
        "session:\"TOKEN\"",
        "\"TOKEN\"",
        "'session=TOKEN'",
        "session=TOKEN;",
        "my session cookie: session=TOKEN",
        "TOKEN\nTOKEN",
        "cookie\nru=OTHER; session=TOKEN",
        "Accept: */*\r\nCookie: session=TOKEN\r\nHost: elsewhere\r\n",
        "session\tTOKEN\t.adventofcode.com\t/\tSession\t135 B\t✓\t✓",
        "ru\tOTHER\tadventofcode.com\t/\tSession\nsession\tTOKEN\tadventofcode.com\t/\tSession\n",
        "{\n\t\"ru\": \"OTHER\",\n\t\"session\": \"TOKEN\"\n}",
        "curl 'https://example.com/' \\\n  -b 'session=TOKEN' \\\n  -H 'priority: u=0'",
    ] {
        let printed = expect(&mut give(form), true, "Stored");
        let file = printed.lines().next().unwrap().strip_prefix("Stored the token in ").unwrap();
        assert_eq!(fs::read_to_string(file).unwrap(), format!("{TOKEN}\n"), "{form}");
        fs::remove_file(file).unwrap();
    }
    for form in [
        "Cookie: _ga=TOKEN; _gid=2",
        "_ga=TOKEN",
        "_ga:\"TOKEN\"",
        "old_session=TOKEN;",
        "session=; _ga=TOKEN",
        "cookie",
        "session",
        "cookie\nru=OTHER",
        "ru\tOTHER\t.adventofcode.com\t/\tSession",
        "ru\nOTHER",
        "HALF",
        "TOKENTOKEN",
    ] {
        expect(&mut give(form), false, "does not hold a session token");
        assert!(!user.path(".config/yule").join("token").exists(), "{form}");
    }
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
        (".config/aocd/token", "d  # work\n", "d"),
    ] {
        user.write(file, text);
        sends(&mut input(), token);
    }
    user.write("data/token", "x");
    user.write("settings/token", "y");
    sends(input().env("AOCD_DIR", "~/data"), "x");
    sends(input().env("AOCD_DIR", "~/data").env("AOCD_CONFIG_DIR", user.path("settings")), "y");
    user.write(".config/yule/token", include_str!("../version1/token"));
    sends(&mut input(), "0123abcd");
    sends(input().env("ADVENT_OF_CODE_SESSION", "f"), "f");
    sends(input().env("ADVENT_OF_CODE_SESSION", "f").env("AOC_SESSION", "g"), "g");
}

#[test]
fn the_workspaces_repository_is_the_contact() {
    let user = User::new([reply(403, "")]);
    let store = || user.command(&format!("credentials {TOKEN}"));
    expect(&mut store(), true, "\n  repository = \"");
    user.write("Cargo.toml", "[workspace.package]\nrepository = \"https://example.com/aoc\\r\\n\"");
    expect(&mut store(), true, "name https://example.com/aoc as");
    expect(
        &mut user.command("input -y 2022 -d 1"),
        false,
        "(status 403). The site asks whom to contact",
    );
    assert!(user.site.requests()[0].contains(" (https://example.com/aoc)\r\n"));
}

#[test]
fn storing_a_token_is_not_advised_while_a_variable_overrides_it() {
    let user = User::new([reply(400, "")]);
    let mut input = user.command("input -y 2022 -d 1");
    let printed = expect(input.env("AOC_SESSION", TOKEN), false, "put it in AOC_SESSION");
    assert!(!printed.contains("credentials"));
}
