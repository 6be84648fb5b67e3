use super::*;

const GUESSES: &str = "inputs/2022/day07.guesses.json";

fn submit(user: &User, answer: &str) -> Command {
    let mut command = user.command("submit -y 2022 -d 7 -p 2 --answer");
    command.arg(answer);
    command
}

#[test]
fn a_right_answer_is_never_sent_again() {
    let user = User::new([article("That&#39;s the <span>right\nanswer</span>!")]);
    expect(&mut submit(&user, "a&b"), true, "is the right answer");
    expect(&mut submit(&user, "a&b"), true, "is the right answer");
    expect(&mut submit(&user, "c"), false, "a&b was the right answer");
    let [request] = &user.site.requests()[..] else { panic!("expected one request") };
    assert!(
        request.starts_with("POST /2022/day/7/answer ")
            && request.ends_with("level=2&answer=a%26b")
    );
}

#[test]
fn wrong_guesses_and_their_bounds_are_remembered() {
    let wrong = |why: &str| article(&format!("That's not the right answer{why}."));
    let user = User::new([
        wrong("; your answer is too high"),
        wrong("; your answer is too low. It's the right answer for someone else"),
        wrong(". It's the right answer for someone else"),
    ]);
    for (answer, words) in [
        ("100", "it is too high"),
        ("9", "it is too low. It is someone else's"),
        ("50", "someone else's"),
        ("100", "100 was too high"),
        ("101", "100 was too high"),
        ("-3", "9 was too low"),
        ("50", "50 was wrong"),
        ("", "empty"),
        ("4\x1b[A", "4\\u{1b}[A was not sent"),
        ("##\n##", "several lines"),
        (&"x".repeat(201), "the limit is 200"),
    ] {
        expect(&mut submit(&user, answer), false, words);
    }
    assert_eq!((user.site.requests().len(), user.read("inputs/2022/day07.answers")), (3, None));
}

#[test]
fn a_wait_is_remembered() {
    for (text, wait) in [
        ("That's not the right answer. Please wait one minute before trying again.", "Wait 1m 0s"),
        (
            "That's not the right answer. So please wait 5 minutes before trying again.",
            "Wait 5m 0s",
        ),
        ("You gave an answer too recently. You have 4m 12s left to wait.", "Wait 4m 12s"),
    ] {
        let user = User::new([article(text)]);
        expect(&mut submit(&user, "1"), false, wait);
        expect(&mut submit(&user, "2"), false, "asked you to wait");
        assert_eq!(user.site.requests().len(), 1);
    }
}

#[test]
fn a_reply_with_no_verdict_rules_nothing_out() {
    let user = User::new([
        article("You don't seem to be solving the right level."),
        article("Part 1"),
        reply(200, LOGGED_OUT),
        article("Ho\x1b[31m ho"),
        reply(200, "<p>That's the right answer</p>"),
        article("That's the right answer").replace("</html>", ""),
        reply(302, ""),
        article("That's the right answer"),
    ]);
    for words in [
        "was not judged",
        "expired",
        "not recognised",
        "not recognised",
        "no whole reply",
        "expired",
    ] {
        expect(&mut submit(&user, "1"), false, words);
    }
    expect(&mut submit(&user, "1"), true, "is the right answer");
    assert_eq!(user.site.requests().len(), 8);
}

#[test]
fn a_post_that_hangs_is_not_retried() {
    let user = User::new([String::new()]);
    expect(&mut submit(&user, "1"), false, "timed out");
    assert_eq!((user.site.requests().len(), user.read(GUESSES)), (1, None));
}

#[test]
fn version_1_of_the_guesses_opens() {
    let user = User::new([]);
    user.write(GUESSES, include_str!("../version1/day07.guesses.json"));
    expect(&mut submit(&user, "6"), false, "7 was too low");
}

#[test]
fn damaged_guesses_are_left_alone() {
    let user = User::new([]);
    user.write(GUESSES, "{");
    expect(&mut submit(&user, "6"), false, "damaged");
    assert_eq!((user.site.requests().len(), user.read(GUESSES).unwrap()), (0, "{".to_owned()));
}

#[test]
fn of_two_at_once_the_second_sees_the_firsts_verdict() {
    let user = User::new([article("That's not the right answer. Please wait one minute.")]);
    let printed = std::thread::scope(|scope| {
        let other = scope.spawn(|| expect(&mut submit(&user, "1"), false, ""));
        expect(&mut submit(&user, "2"), false, "") + &other.join().unwrap()
    });
    assert!(
        printed.contains("asked you to wait") && printed.contains("not the right answer"),
        "{printed}"
    );
    assert_eq!(user.site.requests().len(), 1);
}

#[test]
fn wait_sits_out_a_lockout() {
    let user = User::new([
        article("You gave an answer too recently. You have 2s left to wait."),
        article("That's the right answer"),
    ]);
    assert!(
        expect(submit(&user, "1").arg("--wait"), true, "when the site's wait is over")
            .contains("1 is the right answer")
    );
}

#[test]
fn a_part_solved_in_the_browser_is_no_dead_end() {
    for (answer, is_right, words) in
        [("5", true, "Now twice."), ("6", false, "part 1 was solved with 5")]
    {
        let user = User::new([
            article("You don't seem to be solving the right level."),
            reply(
                200,
                "<article>Add.</article><p>Your puzzle answer was <code>5</code>.</p><article>Now twice.</article>",
            ),
            article("That's the right answer"),
        ]);
        let next = |answer: &str| user.command(&format!("submit -y 2022 -d 7 --answer {answer}"));
        expect(&mut next(answer), is_right, words);
        expect(&mut next("5"), false, "the same as part 1's answer");
        expect(&mut next("10"), true, "2022 day 7, part 2");
        assert_eq!(user.site.requests().len(), 3);
    }
}

#[test]
fn the_last_days_part_2_claims_the_last_star() {
    let user = User::new([
        article("That's not the right answer."),
        article("You've finished every puzzle!"),
    ]);
    let claim = || user.command("submit -y 2025 -d 12 -p 2");
    expect(&mut claim(), false, "needs all the others");
    expect(&mut claim(), true, "the last star");
    expect(&mut claim(), true, "the last star");
    assert!(
        matches!(&user.site.requests()[..], [_, request] if request.ends_with("level=2&answer=0"))
    );
    assert_eq!(user.read("inputs/2025/day12.answers"), None);
}

#[test]
fn an_accepted_answer_replaces_the_one_on_record() {
    let user = User::new([article("That's the right answer")]);
    user.write("inputs/2022/day07.answers", "part2: 9\n");
    expect(&mut submit(&user, "-8"), false, "-8 was not sent, as the answer on record is 9. To");
    expect(submit(&user, "-8").arg("--force"), true, "had 9 for part 2");
    assert_eq!(user.read("inputs/2022/day07.answers").unwrap(), "part2: -8\n");
}

#[cfg(unix)]
#[test]
fn nothing_is_posted_if_the_verdict_could_not_be_stored() {
    let user = User::new([]);
    let (submit, mut full_disk) = (submit(&user, "1"), Command::new("sh"));
    user.site.confine(&mut full_disk, user.home.path());
    full_disk.args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$0" "$@""#]).current_dir(&user.home);
    expect(full_disk.arg(submit.get_program()).args(submit.get_args()), false, "not be stored");
    assert!(user.site.requests().is_empty());
}

#[test]
fn another_accounts_input_is_not_used_but_a_renewed_token_is() {
    let theirs = "<article>Add.</article><p>Your puzzle answer was <code>4</code>.</p>";
    let wrong = || article("That's not the right answer.");
    let [mine, other] = ["1\n", "2\n"].map(|input| reply(200, input));
    let replies = [mine.clone(), other.clone(), reply(200, theirs), other, mine, wrong(), wrong()];
    let user = User::new(replies);
    expect(&mut user.command("input -y 2022 -d 7"), true, "saved");
    assert!(!user.read("inputs/2022/day07.digest.json").unwrap().contains(TOKEN));
    user.write("inputs/2022/day07.answers", "part1: 3\n");

    let refusal = expect(submit(&user, "5").env("AOC_SESSION", "other"), false, "another account");
    assert!(refusal.contains("day07.txt\n") && refusal.contains("day07.answers\n"), "{refusal}");
    expect(user.command("read -y 2022 -d 7").env("AOC_SESSION", "other"), true, "not recorded");
    let files = ["txt", "answers"].map(|ending| user.read(&format!("inputs/2022/day07.{ending}")));
    assert_eq!(files.map(Option::unwrap), ["1\n", "part1: 3\n"]);

    for answer in ["5", "6"] {
        expect(submit(&user, answer).env("AOC_SESSION", "renewed"), false, "not the right answer");
    }
    let methods: String = user.site.requests().iter().map(|request| &request[..1]).collect();
    assert_eq!(methods, "GGGGGPP");
}

#[test]
fn version_1_of_the_digests_opens() {
    let user = User::new([article("That's the right answer")]);
    user.write("inputs/2022/day07.txt", "1\n");
    user.write("inputs/2022/day07.digest.json", include_str!("../version1/day07.digest.json"));
    expect(
        submit(&user, "6").env("AOC_SESSION", "53616c7465645f5f0123"),
        true,
        "is the right answer",
    );
}
