//! `watch` on a terminal. The board's own logic has its tests in `tools/watch`.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::Signal;

use crate::checkout::{Checkout, DAY};
use crate::morning::{Morning, article, reply, right};
use crate::processes::Running;
use crate::terminal::Terminal;

/// Each run of a part adds a line to `runs`.
const COUNTING: &str = r#"
fn count(part: usize, input: &str) -> usize {
    use std::io::Write;
    writeln!(std::fs::File::options().create(true).append(true).open("runs").unwrap(), "{part} {input}").unwrap();
    input.len() * part
}
#[aoc(day7, part1)] fn part1(input: &str) -> usize { count(1, input) }
#[aoc(day7, part2)] fn part2(input: &str) -> usize { count(2, input) }"#;

/// On the input, this floods the terminal, and has a child that holds the lock `alive`.
const FLOODING: &str = r#"#[aoc(day7, part1)] fn part1(input: &str) -> usize {
    if input == "ab" { return 2 }
    let lock = std::fs::File::create("alive").unwrap();
    lock.lock().unwrap();
    std::mem::forget(std::process::Command::new("sleep").arg("600").stdin(lock).spawn());
    loop { println!("flood") }
}"#;

/// On the input, this gives its answer only once there is a file named `go`.
const GATED: &str = r#"#[aoc(day7, part1)] fn part1(input: &str) -> usize {
    println!("on {input}");
    while input != "ab" && !std::path::Path::new("go").exists() { std::thread::yield_now() }
    input.len()
}"#;

const PAGE: &str = "<article>Count them.</article><article>Now twice.</article>";

fn morning(code: &str, replies: impl IntoIterator<Item = String>) -> Morning {
    let morning = Morning::new(Checkout::with_day(code), replies);
    morning.checkout.write_example("example", "ab", "part1: 2\npart2: 4");
    morning.download("inputs/2023/day07.txt", "abcde");
    morning
}

fn is_alive(checkout: &Checkout) -> bool {
    File::open(checkout.root.join("alive")).is_ok_and(|lock| lock.try_lock().is_err())
}

#[test]
fn s_posts_what_the_board_offers_and_nothing_else() {
    let too_soon = article("You gave an answer too recently. You have 2s left to wait.");
    let morning = morning(COUNTING, [right(), reply(200, PAGE), too_soon, right()]);
    let mut watch = Terminal::start(&morning.command("watch"));
    watch.shows("● 10");
    watch.shows("\ns submits 5 for part 1");
    watch.press("\x1b[200~s\x1b[201~").press("let sum = 0;");
    assert!(morning.requests().is_empty());

    // A save with the same bytes changes nothing.
    morning.checkout.write_day(COUNTING);
    watch.press("sss");
    let screen = watch.shows("s submits 10 for part 2");
    assert!(
        ["★ 5", "accepted 5", "Now twice."].iter().all(|words| screen.contains(words)),
        "{screen}"
    );
    watch.press("s").shows("sending 10 for part 2 in");
    watch.shows("both stars");
    // How many repeats fit into a second depends on the machine.
    let runs = morning.checkout.read("runs");
    let (count, mut kinds) = (runs.lines().count(), Vec::from_iter(runs.lines()));
    kinds.dedup();
    assert_eq!(kinds, ["1 ab", "1 abcde", "2 ab", "2 abcde", "1 abcde", "2 abcde"]);
    assert_eq!(morning.requests()[0], "POST /2023/day/7/answer level=1&answer=5");
    assert_eq!(morning.requests()[3..], ["POST /2023/day/7/answer level=2&answer=10"]);

    watch.press("\r").until("a second run", || {
        (morning.checkout.read("runs").lines().count() == count + 4).then_some(())
    });
    assert!(watch.press("q").text().contains("★") && watch.wait().success() && watch.is_restored());
}

#[test]
fn a_question_holds_and_a_countdown_can_be_called_off() {
    let morning = morning(COUNTING, []);
    let guesses = r#"{"version":1,"wait_until":99999999999,"guesses":[{"part":1,"answer":"10","verdict":"right"}]}"#;
    morning.checkout.write("inputs/2023/day07.guesses.json", guesses);
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("✗ 5, not 10");
    watch.press("s").shows("Send 10 for part 2 anyway?");
    watch.press("n").shows("s submits 10");
    watch.press("s").shows("anyway?");
    watch.press("y").shows("sending 10 for part 2 in");
    watch.press("x").shows("s submits 10");
    watch.press("s").shows("anyway?");
    watch.press("y").shows("sending 10 for part 2 in");
    morning.download("inputs/2023/day07.txt", "abcdef");
    watch.press("s").shows("12 for part 2");
    assert!(morning.requests().is_empty());
    assert!(morning.checkout.read("runs").starts_with("2 ab\n2 abcde\n1 ab\n1 abcde\n2 abcdef\n"));
}

#[test]
fn every_key_works_while_the_solver_floods_the_terminal() {
    let morning = morning(FLOODING, []);
    morning.checkout.write("inputs/2023/day07.html", "<article>Count them.</article>");
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("flood");
    assert!(watch.press("r").shows("prints hidden").contains("working"));
    assert!(watch.shows("Count them.").contains("working") && is_alive(&morning.checkout));
    watch.press("x").shows("✓ 2               stopped");
    watch.until("the child's end", || (!is_alive(&morning.checkout)).then_some(()));
    watch.press("e").shows("not written       off");
    watch.press("2").shows("part 1   off");
    watch.press("2").press("1").shows("part 2   off");
    watch.press("e").shows("working");
}

#[test]
fn every_way_out_is_clean() {
    let morning = morning(FLOODING, []);
    for (key, signal) in [("q", None), ("\x03", Some(2)), ("", Some(15))] {
        let mut watch = Terminal::start(&morning.command("watch"));
        watch.shows("flood");
        if key.is_empty() {
            watch.press("\x1a").until("a suspension", || watch.is_restored().then_some(()));
            std::thread::sleep(std::time::Duration::from_millis(300));
            watch.until("a resumption", || {
                watch.signal(Signal::SIGCONT);
                (!watch.is_restored()).then_some(())
            });
            watch.signal(Signal::SIGTERM);
        }
        watch.press(key);
        assert_eq!(watch.wait().signal(), signal);
        watch.until("a clean end", || {
            (watch.is_restored() && !is_alive(&morning.checkout)).then_some(())
        });
    }

    let build_script = r#"fn main() { let lock = std::fs::File::create("../alive").unwrap(); lock.lock().unwrap(); loop { std::thread::park() } }"#;
    morning.checkout.write(&format!("{DAY}/build.rs"), build_script);
    let lock = File::create(morning.checkout.root.join("target/yule-build.lock")).unwrap();
    let mut watch = Terminal::start(&morning.command("watch"));
    watch.until("the build", || is_alive(&morning.checkout).then_some(()));
    watch.press("x").shows("stopped");
    lock.lock().unwrap();
    watch.press("\r").shows("waiting for cargo's lock");
    watch.press("e").shows("e input too");
    lock.unlock().unwrap();
    watch.until("the build", || is_alive(&morning.checkout).then_some(()));
    watch.press("q");
    assert!(watch.wait().success());
    watch.until("the build's end", || (!is_alive(&morning.checkout)).then_some(()));
}

/// A terminal that does not control the board sends it no SIGHUP.
#[cfg(target_os = "linux")]
#[test]
fn it_ends_when_its_terminal_closes_with_no_signal() {
    for is_posting in [false, true] {
        close_the_terminal(is_posting);
    }
}

#[cfg(target_os = "linux")]
fn close_the_terminal(is_posting: bool) {
    let (morning, (terminal, other_end)) =
        (morning(COUNTING, [right()]), pty_process::blocking::open().unwrap());
    // A closed terminal has no size, so a board of this width is then drawn again.
    terminal.resize(pty_process::Size::new(30, 100)).unwrap();
    let end = || std::os::fd::AsFd::as_fd(&other_end).try_clone_to_owned().unwrap();
    let mut command = morning.command("watch");
    let mut watch = command
        .env("TERM", "xterm")
        .env("NO_COLOR", "1")
        .stdin(end())
        .stdout(end())
        .stderr(end())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(&terminal));
    // Once both parts have answered, the board draws nothing more that could fail.
    lines.find(|line| line.as_ref().unwrap().contains("● 10"));
    let pause = |millis| std::thread::sleep(std::time::Duration::from_millis(millis));
    pause(200);
    // While we hold this lock, the post is on its way.
    let turn = File::create(morning.checkout.root.join("inputs/2023/day07.submit.lock")).unwrap();
    turn.lock().unwrap();
    if is_posting {
        std::io::Write::write_all(&mut &terminal, b"s").unwrap();
        let mut screen = Vec::new();
        let mut bytes = std::io::Read::bytes(std::io::BufReader::new(&terminal));
        // The line of keys is gone once the post is sent.
        while !screen.ends_with("sending 5 for part 1…\x1b8".as_bytes()) {
            screen.push(bytes.next().unwrap().unwrap());
        }
    }
    drop(terminal);
    pause(600);
    drop(turn);
    let status = (0..600).find_map(|_| {
        pause(100);
        watch.try_wait().unwrap()
    });
    let _ = watch.kill().and_then(|()| watch.wait());
    assert!(status.is_some_and(|status| !status.success()));
    assert_eq!(morning.checkout.root.join("inputs/2023/day07.answers").exists(), is_posting);
}

#[test]
fn started_in_the_background_it_prints_a_log() {
    let morning = morning(COUNTING, []);
    let watch = morning.command("watch");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-mc", r#""$0" advent watch & read line; kill $!"#]).arg(watch.get_program());
    shell
        .current_dir(&morning.checkout.root)
        .envs(watch.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut terminal = Terminal::start(&shell);
    assert!(terminal.shows("Watching 2023 day 7").contains("Day 7 - Part 1 : 5"));
    terminal.press("\r");
    assert!(terminal.wait().success());
}

#[test]
fn the_first_error_stays_in_view() {
    let errors: String = (0..30).map(|n| format!("const N{n}: u8 = missing{n};\n")).collect();
    let morning = morning(&errors, []);
    let watch = Terminal::start(&morning.command("watch"));
    assert!(watch.shows("does not build").contains("u8 = missing0;") && watch.has_colour());
    let warnings: String = (0..30).map(|n| format!("fn unused{n}() {{}}\n")).collect();
    morning.checkout.write_day(&(warnings + COUNTING));
    assert!(!watch.shows("s submits 5").contains("missing"));
}

#[test]
fn it_follows_all_that_the_build_reads() {
    let code = r#"#[path = "../../far/away.rs"] mod away;
        #[aoc(day7, part1)] fn part1(input: &str) -> String { format!("{}{}{input}", include_str!("a.data"), away::B) }"#;
    let morning = morning(code, []);
    let (checkout, day) = (&morning.checkout, morning.checkout.root.join(DAY));
    checkout.write_example("example", "", "");
    checkout.write("far/away.rs", "pub const B: u8 = 1;");
    checkout.write("elsewhere/input", "x");
    let input = checkout.root.join("inputs/2023/day07.txt");
    fs::remove_file(&input).unwrap();
    std::os::unix::fs::symlink("../../elsewhere/input", &input).unwrap();
    let watch = Terminal::start(morning.command("watch").current_dir(&day));
    watch.shows("does not build");
    checkout.write(&format!("{DAY}/src/a.data"), "a");
    watch.shows("● a1x");
    checkout.write("far/away.rs", "pub const B: u8 = 2;");
    checkout.write("elsewhere/input", "y");
    watch.shows("● a2y");

    fs::rename(&day, checkout.root.join("stash")).unwrap();
    watch.shows("does not build");
    crate::checkout::copy(&checkout.root.join("stash"), &day);
    watch.shows("● a2y");

    // On a file system with coarse times, a save may keep both the size and the time.
    let (data, draft) = (day.join("src/a.data"), checkout.root.join("draft"));
    fs::write(&draft, "b").unwrap();
    File::open(&draft).unwrap().set_modified(data.metadata().unwrap().modified().unwrap()).unwrap();
    fs::rename(draft, data).unwrap();
    watch.shows("● b2y");
}

#[test]
fn x_ends_the_loop_of_a_solver_that_writes_its_input() {
    let code = r#"#[aoc(day7, part1)] fn part1(input: &str) -> usize {
        // It may be killed at any moment, and must never leave the input empty.
        std::fs::write("draft", format!("{input}x")).unwrap();
        std::fs::rename("draft", "inputs/2023/day07.txt").unwrap();
        1
    }"#;
    let morning = morning(code, []);
    morning.checkout.write_example("example", "", "");
    let (watch, input) = (Terminal::start(&morning.command("watch")), "inputs/2023/day07.txt");
    watch.until("a loop", || morning.checkout.read(input).ends_with("xxxxx").then_some(()));
    watch.press("x").shows("stopped");
    let text = morning.checkout.read(input);
    assert!(!watch.press("s").text().contains("s submits") && morning.checkout.read(input) == text);
}

#[test]
fn saves_during_a_slow_run_never_post_an_earlier_answer() {
    let morning = morning(GATED, [reply(500, "")]);
    let watch = Terminal::start(&morning.command("watch"));
    watch.shows("── part 1, example ──\non ab\n── part 1, input ──\non abcde\n");
    for input in ["a", "abc", "abcd"] {
        morning.download("inputs/2023/day07.txt", input);
        watch.shows(&format!("on {input}\n"));
    }
    morning.checkout.write("go", "");
    watch.press("\r").shows("s submits 4");
    assert!(!watch.press("s").shows("no verdict on 4").contains("did not accept"));
    assert_eq!(morning.requests(), ["POST /2023/day/7/answer level=1&answer=4"]);
}

#[test]
fn a_run_that_holds_a_gigabyte_says_so() {
    let code = "#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
        let _held = std::hint::black_box(vec![1_u8; 1_080_000_000]);
        loop { std::thread::park() }
    }";
    let morning = morning(code, []);
    Terminal::start(&morning.command("watch")).shows(" s, 1.1 GB");
}

#[test]
fn a_run_that_passes_the_limit_on_memory_is_killed() {
    let code = r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 {
        let lock = std::fs::File::create("alive").unwrap();
        lock.lock().unwrap();
        let _held = std::hint::black_box(vec![1_u8; 200_000_000]);
        loop { std::thread::park() }
    }"#;
    let morning = morning(code, []);
    let watch = Terminal::start(morning.command("watch").env("YULE_TEST_MEMORY", "100000000"));
    watch.shows("example.txt was stopped at 0.");
    watch.until("the solver's end", || (!is_alive(&morning.checkout)).then_some(()));
}

#[test]
fn neither_pictures_nor_a_new_day_start_a_build() {
    let morning = morning("fn (", []);
    let checkout = &morning.checkout;
    (0..300).for_each(|number| checkout.write(&format!("{DAY}/{number}.png"), "old"));
    checkout.write(&format!("{DAY}/film.gif"), vec![0; 2 << 20]);
    checkout.write(&format!("{DAY}/data/other.in"), "");
    let watch = Running::start(morning.command("watch"));
    watch.until("Watching");
    // A log starts anew for a saved example too, but only a build shows the compiler's errors.
    checkout.write(&format!("{DAY}/7.png"), "new");
    checkout.aoc("new -d 8 -y 2023 neighbour", 0);
    checkout.write(&format!("{DAY}/example.answers"), "part1: 2");
    assert!(!watch.until("Watching").contains("-->"));

    checkout.write_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { include!("../data/late.in") }"#,
    );
    watch.until("late.in");
    for (text, printed) in [("2", "Part 1 : 2"), ("3", "gives 3")] {
        checkout.write(&format!("{DAY}/data/late.in"), text);
        watch.until(printed);
    }
}

#[test]
fn a_library_for_another_day_leaves_a_run_going_until_its_pin_goes() {
    let morning = morning(GATED, []);
    let (checkout, other_day) = (&morning.checkout, "day01-sums/Cargo.toml");
    let watch = Running::start(morning.command("watch"));
    watch.until("on abcde\n");
    let (manifest, lock) = (checkout.read(other_day), checkout.read("Cargo.lock"));
    // The site client needs this library, so cargo has it at hand, but this copy does not pin it.
    checkout.cargo("add --offline -p day01-sums rpassword", 0);
    checkout.cargo("update --offline --workspace", 0);
    assert!(!lock.contains("rpassword") && checkout.read("Cargo.lock").contains("rpassword"));
    std::thread::sleep(std::time::Duration::from_secs(1));
    checkout.write("go", "");
    assert!(!watch.until("Watching").contains("on ab"));

    checkout.write(other_day, manifest);
    checkout.write("Cargo.lock", lock);
    watch.until("on abcde\n");
}

#[test]
fn a_part_that_lacks_the_named_solver_is_not_called_unwritten() {
    let morning = morning(&COUNTING.replace("part2)", "part2, quick)"), []);
    let watch = Terminal::start(&morning.command("watch -s quick"));
    let screen = watch.shows("● 10");
    assert!(screen.contains(r#"part 1   no solver "quick""#), "{screen}");
    morning.aoc("submit -s quick", 1).says(r#"part 1 has no solver "quick""#);
}
