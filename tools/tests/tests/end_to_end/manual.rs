//! The manual's examples that are whole days. This crate's doc tests run the others.

use crate::checkout::{Checkout, DAY};

#[test]
fn the_manuals_day_and_its_view_work() {
    let checkout = Checkout::new();
    let code = |page: &str, number: usize| {
        checkout
            .read(page)
            .split("```rust\n")
            .nth(number)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
            .to_owned()
    };
    checkout.aoc("new -d 1 -y 2022 calories", 0);
    checkout.write(
        "day01-calories/src/lib.rs",
        code("docs/adding-a-day.md", 1) + &code("docs/views.md", 1),
    );
    checkout.edit("day01-calories/src/main.rs", "day!()", "day!(animation)");
    checkout.write("day01-calories/example.txt", "1\n2\n\n10\n\n4\n\n5");
    assert_eq!(checkout.aoc("", 0).never_says("warning").answers(), ["10", "19"]);
    checkout.aoc("show", 0).prints("....@");

    checkout.write("day01-calories/src/lib.rs", code("docs/adding-a-day.md", 2));
    checkout.edit("day01-calories/src/main.rs", "day!(animation)", "day!()");
    checkout.write("day01-calories/example.txt", "1 2 3");
    assert_eq!(checkout.aoc("--all-solvers", 0).never_says("warning").answers(), ["3", "124", "3"]);
}

#[test]
fn the_manuals_recipe_lets_a_day_wrap_in_every_build() {
    let checkout = Checkout::with_day(
        "#[aoc(day7, part1)] fn part1(input: &str) -> u8 { input.len() as u8 + 255 }",
    );
    checkout.write_example("example", "ab", "part1: 1");
    let page = checkout.read("docs/adding-a-day.md");
    let recipe = page.split("```toml\n").find(|block| block.starts_with("[profile.")).unwrap();
    let recipe = recipe.split("```").next().unwrap().replace("day05-my-day", DAY);
    checkout.write("Cargo.toml", checkout.read("Cargo.toml") + &recipe);
    for line in ["advent", "advent --debug", &format!("test -p {DAY} --test example")] {
        checkout.cargo(line, 0);
    }
}

#[test]
fn the_manuals_recipe_lets_a_plain_cargo_test_reach_a_shared_crate() {
    let checkout = Checkout::new();
    let line_in = |file: &str| {
        let text = checkout.read(file);
        text.lines().find(|line| line.starts_with("default-members")).unwrap().to_owned()
    };
    // The user may have an `intcode` already.
    let recipe = line_in("docs/adding-a-day.md").replace("intcode", "sleigh-computer");
    checkout.cargo("new --lib --vcs none sleigh-computer", 0);
    checkout.edit("Cargo.toml", &line_in("Cargo.toml"), &recipe);
    // This lists the crates that a plain `cargo test` takes, without building them all.
    checkout.cargo("tree --depth 0", 0).prints("sleigh-computer").prints("day01-sums");
}

#[test]
fn no_crate_is_exempt_from_overflow_checks() {
    let checkout = Checkout::new();
    checkout.aoc("new -d 14 -y 2022 regolith", 0);
    checkout.edit("day14-regolith/Cargo.toml", "version.workspace = true", "version = '1.0.0'");
    let code = "#[aoc_runner_derive::aoc(day14, part1)] fn part1(input: &str) -> u8 { input.len() as u8 + 255 }";
    checkout.write(
        "day14-regolith/src/lib.rs",
        format!("{code} aoc_runner_derive::aoc_lib! {{ year = 2022 }}"),
    );
    checkout.write("day14-regolith/example.txt", "ab");
    checkout.aoc("", 1).says("overflow");
}
