use super::*;

const READ: &str = "read -y 2022 -d 7";
const PART1: &str = "<article><h2>Sleigh</h2><p>Count &lt;<em>all</em>&gt;\x07.</p><pre><code> <em>#</em>.\n.#\n</code></pre></article>";

#[test]
fn the_puzzle_is_kept_until_part_1_is_solved() {
    let both =
        format!("{PART1}<p>Your puzzle answer was 5.</p><article><p>Now twice.</p></article>");
    let user = User::new([
        reply(200, PART1),
        article("That's the right answer!"),
        reply(200, &both),
        reply(200, PART1),
    ]);
    let printed = expect(&mut user.command(READ), true, "Count <all>.");
    assert!(printed.contains("\n #.\n.#"), "{printed}");
    assert_eq!(expect(&mut user.command(READ), true, ""), printed);
    assert_eq!(user.site.requests().len(), 1);

    expect(&mut user.command("submit -y 2022 -d 7 -p 1 --answer 5"), true, "right");
    expect(&mut user.command(READ), true, "Now twice.");
    assert_eq!(expect(user.command(READ).arg("-p2"), true, ""), "Now twice.\n");
    assert_eq!(user.site.requests().len(), 3);

    // Logged out, the site sends part 1 alone.
    expect(user.command(READ).arg("--refresh"), true, "Now twice.");
}

#[cfg(unix)]
#[test]
fn part_1_needs_no_token() {
    let user = User::without_token([reply(200, PART1)]);
    expect(&mut user.command(READ), true, "Sleigh");
    assert!(!user.site.requests()[0].contains("cookie"));
}

#[test]
fn a_page_with_no_puzzle_is_not_kept() {
    let user = User::new([reply(200, "<p>Maintenance</p>")]);
    expect(&mut user.command(READ), false, "Maintenance");
    assert!(!user.path("inputs").exists());
}

#[test]
fn version_1_of_a_kept_page_opens() {
    let user = User::new([]);
    user.write("inputs/2022/day07.html", include_str!("../version1/day07.html"));
    assert_eq!(
        expect(&mut user.command(READ), true, ""),
        "## --- Day 7: Kept ---\n\nAdd them.\n\n1 < 2\n\nNow twice.\n"
    );
}

#[test]
fn a_block_is_never_wrapped() {
    let row = "#. ".repeat(40) + "#";
    let html = format!(
        "<article><p>{row}</p><pre>{row}\n\n{row}</pre><ul><li><pre>#\n{row}</pre></li></ul></article>"
    );
    let printed = expect(
        &mut User::new([reply(200, &html)]).command(READ),
        true,
        &format!("\n\n{row}\n\n{row}\n"),
    );
    assert!(
        printed.ends_with(&format!("\n* #\n  {row}\n")) && printed.matches(&row).count() == 3,
        "{printed}"
    );
}

#[test]
fn a_logged_out_page_means_an_expired_token() {
    let page = || reply(200, &format!("{LOGGED_OUT}{PART1}"));
    let user = User::new([page(), page()]);
    assert!(expect(&mut user.command(READ), true, "expired").contains("Sleigh"));
    expect(user.command(READ).arg("-p2"), false, "expired");
}

#[test]
fn a_page_that_cannot_be_saved_is_printed() {
    let user = User::new([reply(200, PART1)]);
    user.write("inputs", "a file");
    assert!(expect(&mut user.command(READ), true, "cannot write").contains("Sleigh"));
}

#[test]
fn a_page_past_the_limits_is_refused() {
    for (html, words) in [
        ("<article>".repeat(300) + "</article>", "limit of 40 deep"),
        ("<div>".repeat(100_000), "limit of 40 deep"),
        (PART1.repeat(70_000), "limit of 512 KiB"),
        (format!("{PART1}<article><p>Now"), "cut short"),
    ] {
        expect(&mut User::new([reply(200, &html)]).command(READ), false, words);
    }
}

#[test]
fn the_answers_on_a_page_are_recorded_and_compared() {
    let was = |answer: &str| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>");
    let user = User::new([reply(
        200,
        &format!("{PART1}{}<article>{}</article>{}", was("5"), was("0"), was("a&amp;b")),
    )]);
    expect(&mut user.command(READ), true, "Sleigh");
    assert_eq!(user.read("inputs/2022/day07.answers").unwrap(), "part1: 5\npart2: a&b\n");
    expect(&mut user.command("submit -y 2022 -d 7 -p 2 --answer a&b"), true, "is the right answer");
    expect(
        &mut user.command("submit -y 2022 -d 7 -p 1 --answer 6"),
        false,
        "5 was the right answer",
    );
    assert_eq!(user.site.requests().len(), 1);
}
