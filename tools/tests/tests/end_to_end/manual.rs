//! The manual's examples that are whole days. This crate's doc tests run the others.

use crate::checkout::Checkout;

#[test]
fn the_manuals_day_and_its_view_work() {
    let checkout = Checkout::new();
    let code = |page: &str| {
        checkout
            .read(page)
            .split("```rust\n")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
            .to_owned()
    };
    checkout.aoc("new -d 1 -y 2022 calories", 0);
    checkout
        .write("day01-calories/src/lib.rs", code("docs/adding-a-day.md") + &code("docs/views.md"));
    checkout.edit("day01-calories/src/main.rs", "day!()", "day!(animation)");
    checkout.write("day01-calories/example.txt", "1\n2\n\n10\n\n4\n\n5");
    assert_eq!(checkout.aoc("", 0).never_says("warning").answers(), ["10", "19"]);
    checkout.aoc("show", 0).prints("....@");
}
