use super::*;

const GUESSES: &str = "inputs/2022/day07.guesses.json";

fn submit(user: &User, answer: &str) -> Command {
    user.write("inputs/2022/day07.txt", "input");
    let mut command = user.command("submit -y 2022 -d 7 -p 1");
    command.env(base::site::SOLVED_ANSWER, answer);
    command
}

#[test]
fn a_right_answer_is_recorded_and_never_sent_again() {
    let user = User::new([article("That&#39;s the <span>right\nanswer</span>!")]);
    expect(&mut submit(&user, "a&b"), true, "is the right answer");
    assert_eq!(user.read("inputs/2022/day07.answers").unwrap(), "part1: a&b\n");
    expect(&mut submit(&user, "a&b"), true, "is the right answer");
    expect(&mut submit(&user, "c"), false, "a&b was the right answer");
    let [request] = &user.site.requests()[..] else { panic!("expected one request") };
    assert!(
        request.starts_with("POST /2022/day/7/answer ")
            && request.ends_with("level=1&answer=a%26b")
    );
}

#[test]
fn wrong_guesses_and_their_bounds_are_remembered() {
    let wrong = |why: &str| article(&format!("That's not the right answer{why}."));
    let user = User::new([
        wrong("; your answer is too high"),
        wrong("; your answer is too low"),
        wrong(". It's the right answer for someone else"),
    ]);
    for (answer, words) in [
        ("100", "it is too high"),
        ("9", "it is too low"),
        ("50", "someone else's"),
        ("100", "100 was too high"),
        ("101", "100 was too high"),
        ("-3", "9 was too low"),
        ("50", "50 was wrong"),
        ("", "empty"),
        ("##\n##", "several lines"),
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
        article("Ho\x1b[31m ho"),
        reply(200, "<p>That's the right answer</p>"),
        article("That's the right answer").replace("</html>", ""),
        reply(302, ""),
        article("That's the right answer"),
    ]);
    for words in ["was not judged", "not recognised", "not recognised", "no whole reply", "expired"]
    {
        expect(&mut submit(&user, "1"), false, words);
    }
    expect(&mut submit(&user, "1"), true, "is the right answer");
    assert_eq!(user.site.requests().len(), 6);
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
    user.write(
        GUESSES,
        r#"{"version":1,"wait_until":5,"guesses":[{"part":1,"answer":"7","verdict":"too-low"}]}"#,
    );
    expect(&mut submit(&user, "6"), false, "7 was too low");
}

#[test]
fn damaged_guesses_are_left_alone() {
    let user = User::new([]);
    user.write(GUESSES, "{");
    expect(&mut submit(&user, "6"), false, "damaged");
    assert_eq!((user.site.requests().len(), user.read(GUESSES).unwrap()), (0, "{".to_owned()));
}
