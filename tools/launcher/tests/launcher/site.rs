#[path = "../../../site/tests/site/stand_in.rs"]
mod stand_in;

use std::env;
use std::path::Path;

use stand_in::{StandIn, article, reply};

use crate::checkout::{Checkout, Run};

#[track_caller]
fn aoc(checkout: &Checkout, site: &StandIn, line: &str, status: i32) -> Run {
    let mut command = checkout.command(&format!("advent {line}"));
    // Cargo must still find its own folders once the home folder is swapped.
    for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        command.env(
            name,
            env::var_os(name)
                .unwrap_or_else(|| Path::new(&env::var_os("HOME").unwrap()).join(folder).into()),
        );
    }
    site.confine(&mut command, &checkout.root.join("home"));
    Run::of(&mut command, status)
}

#[test]
fn a_day_goes_from_download_to_check() {
    let checkout = Checkout::new();
    let site = StandIn::new([
        reply(404, ""),
        reply(200, "0,3 -> 900,3\n"),
        reply(200, "#\n"),
        article("Sand falls."),
        article("That's the right answer!"),
    ]);
    aoc(&checkout, &site, "-d 14", 0);
    aoc(&checkout, &site, "submit -d 14 -p 1", 1).says("only your own input");
    assert_eq!(
        aoc(&checkout, &site, "input --all", 1).stderr.matches("no session token").count(),
        1
    );
    assert!(site.requests().is_empty());

    aoc(&checkout, &site, "credentials secret", 0);
    aoc(&checkout, &site, "input --all", 1).says("not unlocked 2021 day 11").says("day23.txt");
    aoc(&checkout, &site, "read -d 14", 0).prints("Sand falls.");
    aoc(&checkout, &site, "submit -d 14 -p 2", 0).prints("9 is the right answer");
    assert!(site.requests()[4].ends_with("level=2&answer=9"));
    aoc(&checkout, &site, "check -d 14", 0).prints("-*");
}
