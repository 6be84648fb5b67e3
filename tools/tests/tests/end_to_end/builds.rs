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
