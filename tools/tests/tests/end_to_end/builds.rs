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

/// Where cargo cannot link a program into place, it copies it, and its time is then always new.
#[test]
fn a_program_may_have_any_name_and_any_time() {
    let checkout = Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }");
    checkout.edit(
        &format!("{DAY}/Cargo.toml"),
        "[lints]",
        "[lib]\ncrate-type = ['cdylib', 'rlib']\n[lints]",
    );
    let renamed = "[[bin]]\nname = 'cards'\npath = './src/main.rs'\n[dependencies]";
    checkout.edit(&format!("{DAY}/Cargo.toml"), "[dependencies]", renamed);
    checkout.aoc("", 0);
    let program =
        checkout.root.join(format!("target/release/cards{}", std::env::consts::EXE_SUFFIX));
    File::options().write(true).open(program).unwrap().set_modified(SystemTime::now()).unwrap();
    assert_eq!(checkout.aoc("", 0).answers(), ["1"]);

    std::fs::remove_file(checkout.root.join("day02-depths/src/main.rs")).unwrap();
    assert_eq!(checkout.aoc("--all", 1).says("day02-depths has no src/main.rs").answers().len(), 3);
}

#[test]
fn a_patched_crate_and_a_file_that_a_build_script_rewrites_are_source_too() {
    let checkout = Checkout::with_day(
        r#"#[aoc(day7, part1)] fn part1(_: &str) -> u8 { sleigh::LOAD + include!("made.in") }"#,
    );
    checkout.write(
        &format!("{DAY}/build.rs"),
        r#"fn main() { std::fs::write("src/made.in", "10").unwrap() }"#,
    );
    checkout.write(
        "libs/sleigh/Cargo.toml",
        "package = { name = 'rustc-hash', version = '2.99.0', edition = '2024' }
        dependencies.bell = { path = '../bell', optional = true }",
    );
    checkout.write("libs/bell/Cargo.toml", "package = { name = 'bell', edition = '2024' }");
    checkout.write("libs/bell/src/lib.rs", "");
    let dependency = "[dependencies]\nsleigh = { package = 'rustc-hash', version = '2.99' }";
    checkout.edit(&format!("{DAY}/Cargo.toml"), "[dependencies]", dependency);
    checkout.write(
        "Cargo.toml",
        checkout.read("Cargo.toml") + "[patch.crates-io]\nrustc-hash.path = 'libs/sleigh'",
    );
    for (load, answer) in [(1, "11"), (2, "12")] {
        let library = "libs/sleigh/src/lib.rs";
        checkout.write(library, format!("pub const LOAD: u8 = {load};"));
        let file = File::options().write(true).open(checkout.root.join(library)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert_eq!(
            Run::of(checkout.command("advent").env("CARGO_NET_OFFLINE", "true"), 0).answers(),
            [answer]
        );
    }
}

#[test]
fn a_crate_that_knows_its_folder_serves_no_other_checkout() {
    let checkout =
        Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> String { sleigh::load() }");
    checkout.write("libs/sleigh/Cargo.toml", "package = { name = 'sleigh', edition = '2024' }");
    checkout.write(
        "libs/sleigh/src/lib.rs",
        r#"pub fn load() -> String { std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/load")).unwrap() }"#,
    );
    checkout.write("libs/sleigh/load", "socks");
    checkout.edit(
        &format!("{DAY}/Cargo.toml"),
        "[dependencies]",
        "[dependencies]\nsleigh.path = '../libs/sleigh'",
    );
    assert_eq!(checkout.aoc("", 0).answers(), ["socks"]);
    let twin = checkout.twin();
    std::fs::write(twin.join("libs/sleigh/load"), "coal").unwrap();
    assert_eq!(Run::of(checkout.command("advent").current_dir(twin), 0).answers(), ["coal"]);
}

#[test]
fn two_crates_may_have_one_name() {
    let checkout =
        Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { v1::LOAD + v2::LOAD }");
    checkout.edit("Cargo.toml", "[workspace]", "[workspace]\nexclude = ['libs']");
    for version in [1, 2] {
        checkout.write(
            &format!("libs/v{version}/Cargo.toml"),
            format!("package = {{ name = 'sleigh', version = '{version}.0.0', edition = '2024' }}"),
        );
        checkout.write(
            &format!("libs/v{version}/src/lib.rs"),
            format!("pub const LOAD: u8 = {version};"),
        );
        let needs = format!(
            "[dependencies]\nv{version} = {{ package = 'sleigh', path = '../libs/v{version}' }}"
        );
        checkout.edit(&format!("{DAY}/Cargo.toml"), "[dependencies]", &needs);
    }
    assert_eq!([checkout.aoc("", 0).answers(), checkout.aoc("", 0).answers()], [["3"], ["3"]]);
    checkout.write("libs/v1/src/lib.rs", "pub const LOAD: u8 = 7;");
    let file = File::options().write(true).open(checkout.root.join("libs/v1/src/lib.rs")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(checkout.aoc("", 0).answers(), ["9"]);
}

#[test]
fn a_file_that_never_holds_still_is_named() {
    let checkout = Checkout::with_day(r#"const _: &str = include_str!("made.in");"#);
    checkout.write(
        &format!("{DAY}/build.rs"),
        r#"fn main() { std::fs::write("src/made.in", format!("{:?}", std::time::Instant::now())).unwrap() }"#,
    );
    checkout.aoc("", 1).says("made.in changed during each of 5 builds").says("OUT_DIR");
}

#[cfg(unix)]
#[test]
fn a_touch_in_one_try_does_not_excuse_an_undone_edit_in_the_next() {
    let checkout = Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }");
    let wrapper = r#"#!/bin/sh
        case "$*" in *day07*"--crate-type lib"*) ;; *) exec "$@";; esac
        file=day07-camel-cards/src/lib.rs
        if [ ! -e first ]; then touch first $file; exec "$@"; fi
        if [ -e second ]; then exec "$@"; fi
        cp $file second && sed 's/{ 1 }/{ 2 }/' second >$file && "$@" && cat second >$file"#;
    checkout.write("wrapper", wrapper);
    let wrapper = checkout.root.join("wrapper");
    std::fs::set_permissions(&wrapper, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    assert_eq!(
        Run::of(checkout.command("advent").env("RUSTC_WRAPPER", wrapper), 0).answers(),
        ["1"]
    );
    assert!(checkout.root.join("second").exists());
}

#[test]
fn a_build_that_only_rewrites_the_lock_file_settles() {
    let checkout = Checkout::with_day("#[aoc(day7, part1)] fn part1(_: &str) -> u8 { 1 }");
    // Cargo does this by itself for some manifests, but only by chance. This script runs in each build.
    let script = r#"fn main() {
        println!("cargo::rerun-if-changed=missing");
        std::fs::write("../Cargo.lock", std::fs::read("../Cargo.lock").unwrap()).unwrap()
    }"#;
    checkout.write(&format!("{DAY}/build.rs"), script);
    assert_eq!(checkout.aoc("", 0).answers(), ["1"]);
}

#[test]
fn json_that_a_macro_prints_blocks_no_healthy_day() {
    let checkout = Checkout::with_day("chatty::talk!(); const BROKEN: u8 = missing;");
    let manifest = "package = { name = 'chatty', edition = '2024' }\nlib.proc-macro = true";
    checkout.write("libs/chatty/Cargo.toml", manifest);
    let code = r##"#[proc_macro] pub fn talk(nothing: proc_macro::TokenStream) -> proc_macro::TokenStream {
        eprintln!("{}", r#"{"gifts":3}"#);
        eprintln!("{}", r#"{"reason":"compiler-artifact"}"#);
        nothing
    }"##;
    checkout.write("libs/chatty/src/lib.rs", code);
    let needs = "[dependencies]\nchatty.path = '../libs/chatty'";
    checkout.edit(&format!("{DAY}/Cargo.toml"), "[dependencies]", needs);
    checkout.aoc("check", 1).prints("2020 day 1").says("failed: 2023 day 7");
}
