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
    expect(&mut user.command(READ), true, "Now twice.");
    assert_eq!(user.site.requests().len(), 3);

    // Logged out, the site sends part 1 alone.
    expect(user.command(READ).arg("--refresh"), true, "Now twice.");
}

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
