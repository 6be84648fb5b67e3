use std::fs;

use crate::checkout::{self, Checkout};

#[test]
fn a_new_day_is_clean_and_says_that_it_is_unsolved() {
    let checkout = Checkout::new();
    checkout.aoc("new -d 12 -y 2023 hot-springs", 0);
    assert!(checkout.read("day12-hot-springs/Cargo.toml").contains("2023, day 12: Hot Springs"));
    checkout.aoc("", 1).says("day12-hot-springs/example.txt is empty").never_says("not solved");
    checkout.write("day12-hot-springs/example.txt", "a");
    assert!(
        checkout
            .read("day12-hot-springs/Cargo.toml")
            .rsplit("\n[")
            .next()
            .unwrap()
            .starts_with("dependencies]")
    );
    let run =
        checkout.aoc("", 1).says("Day 12 - Part 1: not solved yet").says("Part 2: not solved yet");
    assert!(run.never_says("warning").answers().is_empty());
    checkout.cargo("test --locked -p day12-hot-springs", 0).prints("0 passed; 0 failed; 2 ignored");
    checkout.cargo("fmt --check -p day12-hot-springs", 0);
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let checkout = Checkout::new();
    let entries = || {
        fs::read_dir(&checkout.root)
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().file_name() != "target")
            .count()
    };
    let before = entries();
    checkout.aoc("new -d 1 -y 2020 again", 1).says("already exists").says("remove its folder");
    checkout.aoc("new -d 1 -y 2021 sums", 1).says("already exists");
    checkout.aoc("new -d 13 -y 2025 late", 2).says("days 1 to 12");
    checkout.aoc("new -d 1 -y 2022 ../up", 2).says("monkey-map");
    checkout.aoc("new help", 0).prints("Usage");
    assert_eq!(entries(), before);
}

#[test]
fn a_crate_copied_by_hand_can_share_a_day_number() {
    let checkout = Checkout::new();
    checkout::copy(&checkout.root.join("day01-sums"), &checkout.root.join("day01-copy"));
    checkout.edit("day01-copy/Cargo.toml", "day01-sums", "day01-copy");
    checkout.edit(
        "day01-copy/src/lib.rs",
        "aoc_lib! { year = 2020 }",
        "/* aoc_lib! { year = 2015 } */ aoc_lib! { year = 2023 }",
    );
    checkout.aoc("-d 1", 0).prints("AOC 2023").says("not 2020 day 1");
    checkout.aoc("-d 1 -y 2020", 0).prints("AOC 2020");
}

#[test]
fn a_workspace_with_no_day_works() {
    let checkout = Checkout::new();
    for day in ["day01-sums", "day02-depths"] {
        fs::remove_dir_all(checkout.root.join(day)).unwrap();
    }
    checkout.aoc("", 2).says("there is no day here").never_says("warning");
    checkout.aoc("new -d 1 -y 2015 first", 0);
    checkout.aoc("", 1).says("day01-first/example.txt is empty");
}

#[test]
fn in_december_a_new_day_is_todays() {
    let checkout = Checkout::new();
    let third_of_december_2027 = 1_827_810_060;
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    let order = format!(r#"--order={{"clock_shift":{}}}"#, third_of_december_2027 - now);
    checkout.aoc(&format!("{order} new sleigh"), 0).says("cargo aoc start -d 3 -y 2027");
}

#[test]
fn a_shipped_day_solved_afresh_keeps_its_assertions_and_checks() {
    let checkout = Checkout::new();
    checkout.aoc("new -d 14 -y 2022 regolith", 0);
    checkout.edit(
        "day14-regolith/src/lib.rs",
        "Err(Error::unsolved())",
        "debug_assert!(false, \"checked\"); Ok(1)",
    );
    checkout.write("day14-regolith/example.txt", "a");
    checkout.write("day14-regolith/example.answers", "part1: 1");
    checkout.cargo("test -p day14-regolith", 101).prints("checked").never_says("warning");
    checkout.edit("day14-regolith/src/lib.rs", "Ok(1)", "Ok(u64::MAX + _input.len() as u64)");
    checkout.aoc("", 1).says("with overflow");
}

#[test]
fn no_edit_of_the_template_or_stray_folder_fails_a_test() {
    let checkout = Checkout::new();
    checkout.write("dark/notes.txt", "");
    checkout.write("day-template/example.txt", "a");
    checkout.write("day-template/example.answers", "part1: 1");
    checkout.cargo("test -p day1-template", 0);
}

#[cfg(unix)]
#[test]
fn the_template_arrives_as_it_is() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let checkout = Checkout::new();
    let (template, day) = (checkout.root.join("day-template"), checkout.root.join("day03-x"));
    checkout.write("day-template/logo.png", b"\xff\r\n(day1");
    checkout.write("day-template/zeros", "\0(day1");
    checkout.write("day-template/run", "echo day1-template\r\n");
    fs::set_permissions(template.join("run"), PermissionsExt::from_mode(0o755)).unwrap();
    symlink("../common", template.join("link")).unwrap();
    symlink("user@host.1", template.join("src/.#lib.rs")).unwrap();
    for file in ["src/lib.rs~", "src/#lib.rs#", "src/.lib.rs.swp", "#.txt", ".swcrc", "C#"] {
        checkout.write(&format!("day-template/{file}"), "");
    }
    checkout.aoc("new -d 3 -y 2020 x", 0);
    assert_eq!(fs::read_dir(day.join("src")).unwrap().count(), 2);
    for file in ["logo.png", "zeros", "#.txt", ".swcrc", "C#"] {
        assert_eq!(fs::read(day.join(file)).unwrap(), fs::read(template.join(file)).unwrap());
    }
    assert_eq!(checkout.read("day03-x/run"), "echo day03-x\r\n");
    assert_eq!(day.join("run").metadata().unwrap().permissions().mode() & 0o777, 0o755);
    assert_eq!(fs::read_link(day.join("link")).unwrap().to_str(), Some("../common"));
}

#[test]
fn a_years_last_day_has_no_part_2() {
    let checkout = Checkout::new();
    checkout.aoc("new -d 12 -y 2025 last", 0);
    checkout.cargo("fmt --check -p day12-last", 0);
    checkout.edit("day12-last/src/lib.rs", "Err(Error::unsolved())", "Ok(1)");
    checkout.write("day12-last/example.txt", "a");
    assert_eq!(checkout.aoc("", 0).never_says("warning").answers(), ["1"]);
}

#[test]
fn commands_at_once_make_one_crate_for_a_puzzle() {
    let checkout = Checkout::new();
    checkout.aoc("--version", 0);
    // Cargo's own lock would make them take turns.
    let launcher = checkout.root.join("target/release/yule-launcher");
    let start = |name| {
        let mut new = std::process::Command::new(&launcher);
        new.args(["new", "-d", "9", "-y", "2020", name]).current_dir(&checkout.root);
        new.stderr(std::process::Stdio::null()).spawn().unwrap()
    };
    let made = ["a", "b", "c", "d"].map(start).map(|mut new| new.wait().unwrap().success());
    assert_eq!(made.iter().filter(|&&is_made| is_made).count(), 1);
}
