use std::fs::File;
use std::time::SystemTime;

use crate::checkout::{Checkout, DAY, Run};

#[test]
fn whatever_cargo_follows_causes_a_new_build() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> String { format!("{} {}", env!("GIFT"), cfg!(debug_assertions)) }"#,
    );
    let answer = |gift: &str| {
        Run::of(checkout.command("advent -d 7").env("GIFT", gift), 0).answers().concat()
    };
    assert_eq!([answer("sock"), answer("sled")], ["sock false", "sled false"]);
    let table = format!("\n[profile.release.package.{DAY}]\ndebug-assertions = true\n");
    checkout.write(".cargo/config.toml", checkout.read(".cargo/config.toml") + &table);
    assert_eq!(answer("sled"), "sled true");
}

#[test]
fn a_day_that_does_not_compile_blocks_no_other() {
    let checkout = Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }");
    assert_eq!(checkout.aoc("--all", 0).answers().len(), 5);
    checkout.write_day("fn (");
    assert_eq!(
        checkout.aoc("--all", 1).says("day07-camel-cards does not build").answers().len(),
        4
    );
    checkout.aoc("", 1).says("does not build");
}

#[test]
fn show_and_a_solve_may_run_at_once() {
    let checkout = Checkout::new();
    std::thread::scope(|scope| {
        scope.spawn(|| (0..10).for_each(|_| drop(checkout.aoc("show -d 1", 0).prints("@"))));
        (0..10).for_each(|_| drop(checkout.aoc("-d 1", 0).prints(": 12")));
    });
}

#[test]
fn a_byte_that_is_not_utf_8_does_not_hide_the_year() {
    let checkout = Checkout::with_day("");
    checkout.write(
        &format!("{DAY}/src/lib.rs"),
        b"// caf\xe9\naoc_runner_derive::aoc_lib! { year = 2023 }",
    );
    checkout.aoc("--all -y 2023", 1).says("UTF-8").says("failed: 2023 day 7");
}

fn set_time(checkout: &Checkout, file: &str, time: SystemTime) {
    File::options().write(true).open(checkout.root.join(file)).unwrap().set_modified(time).unwrap();
}

/// Where cargo cannot link a program into place, it copies it, and its time is then always new.
#[test]
fn a_build_is_known_whatever_its_time() {
    let checkout = Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }");
    let saved =
        || checkout.root.join(DAY).join("src/main.rs").metadata().unwrap().modified().unwrap();
    checkout.aoc("", 0);
    let before = saved();
    let program = format!("target/release/{DAY}{}", std::env::consts::EXE_SUFFIX);
    set_time(&checkout, &program, SystemTime::now());
    assert_eq!(checkout.aoc("", 0).answers(), ["1"]);
    assert_eq!(saved(), before);
}

#[test]
fn what_someone_else_has_compiled_is_not_taken_for_the_source() {
    let checkout =
        Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { sleigh::LOAD }");
    checkout.write("tools/sleigh/Cargo.toml", "[package]\nname = 'sleigh'\nedition = '2024'");
    let dependency = "[dependencies]\nsleigh.path = '../tools/sleigh'";
    checkout.edit(&format!("{DAY}/Cargo.toml"), "[dependencies]", dependency);
    let library = "tools/sleigh/src/lib.rs";
    checkout.write(library, "pub const LOAD: u8 = 1;");
    assert_eq!(checkout.aoc("", 0).answers(), ["1"]);

    checkout.write(library, "pub const LOAD: u8 = 2;");
    checkout.cargo("build --release -p sleigh", 0);
    for load in ["1", "3"] {
        checkout.write(library, format!("pub const LOAD: u8 = {load};"));
        set_time(&checkout, library, SystemTime::UNIX_EPOCH);
        assert_eq!(checkout.aoc("", 0).answers(), [load]);
    }
}
