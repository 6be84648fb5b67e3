//! A day in which each source file adds a number to the answer, so that we know the right one.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use fastrand::Rng;

use crate::checkout::{Checkout, DAY, Run};

/// The compiler runs through this. It logs each crate, and runs any hook that a step has left for it.
const WRAPPER: &str = r#"#!/bin/sh
hooks=$(dirname "$0")
case "$*" in *build_script*|*--print*|*"--crate-type bin"*|*-vV*) exec "$@";; esac
hook() { [ ! -e "$hooks/$1" ] || { mv "$hooks/$1" "$hooks/running" && sh "$hooks/running"; }; }
echo "$3" >>"$hooks/log"
hook "before-$3"
"$@" || exit
hook "after-$3"
"#;

pub struct Source {
    pub path: String,
    /// The crate that reads it.
    pub reader: &'static str,
    /// Its text, with `NUMBER` for the number.
    pub text: String,
    pub number: u64,
}

pub struct Layout {
    pub checkout: Checkout,
    pub sources: Vec<Source>,
    /// Where cargo keeps what it compiles for `cargo aoc`.
    pub profile: PathBuf,
    pub has_broken_neighbour: bool,
    /// The number in the library that comes from git.
    gift: u64,
    variables: Vec<(&'static str, String)>,
}

impl Source {
    pub fn with(&self, number: u64) -> String {
        self.text.replace("NUMBER", &number.to_string())
    }
}

impl Layout {
    /// The bits of `seed` choose what is optional, so that a few seeds cover all of it.
    pub fn new(seed: u64, random: &mut Rng, config: &[&str]) -> Self {
        let (checkout, has) = (Checkout::with_day(""), |bit: u32| seed >> bit & 1 == 0);
        if has(2) {
            checkout.aoc("new -d 8 -y 2023 neighbour", 0);
            checkout.write(
                "day08-neighbour/src/lib.rs",
                "aoc_runner_derive::aoc_lib! { year = 2023 } fn (",
            );
        }
        let names_its_file =
            if has(0) { "" } else { r#"println!("cargo::rerun-if-changed=../far/k.txt");"# };
        let k = if has(0) { format!("{DAY}/k.txt") } else { "far/k.txt".to_owned() };
        let script = format!(
            r#"fn main() {{ {names_its_file}
                let sum = format!("NUMBER + {{}}", std::fs::read_to_string("../{k}").unwrap());
                std::fs::write(std::env::var("OUT_DIR").unwrap() + "/k.rs", sum).unwrap();
            }}"#
        );
        let library = r#"mod near; #[path = "../../far/away.rs"] mod away;
            const MADE: u64 = include!(concat!(env!("OUT_DIR"), "/k.rs"));
            #[aoc_runner_derive::aoc(day7, part1)] fn part1(_: &str) -> u64 {
                let data: u64 = include_str!("../data.txt").parse().unwrap();
                NUMBER + near::get() + away::get() + data + MADE + sleigh::get() + gift::LOAD + common::get()
            }
            aoc_runner_derive::aoc_lib! { year = 2023 }"#;
        let get = "pub fn get() -> u64 { std::hint::black_box(NUMBER) }";
        let day = "day07_camel_cards";
        let sources = [
            (format!("{DAY}/src/lib.rs"), day, library.to_owned()),
            (format!("{DAY}/src/near.rs"), day, get.to_owned()),
            ("far/away.rs".into(), day, get.to_owned()),
            (format!("{DAY}/data.txt"), day, "NUMBER".into()),
            (format!("{DAY}/build.rs"), day, script),
            (k, day, "NUMBER".into()),
            (
                "libs/sleigh/src/lib.rs".into(),
                "sleigh",
                r#"pub fn get() -> u64 { NUMBER + elf::get!() + include!("../../../far/load.in") }"#.into(),
            ),
            ("far/load.in".into(), "sleigh", "NUMBER".into()),
            (
                "libs/elf/src/lib.rs".into(),
                "elf",
                r#"use proc_macro::TokenStream;
                #[proc_macro] pub fn get(_: TokenStream) -> TokenStream { "NUMBER".parse().unwrap() }"#
                    .into(),
            ),
            ("common/src/lib.rs".into(), "yule_common", checkout.read("common/src/lib.rs") + "/// A number.\n" + get),
        ];
        let sources = sources.map(|(path, reader, text)| Source {
            path,
            reader,
            text,
            number: number(random),
        });
        sources.iter().for_each(|source| checkout.write(&source.path, source.with(source.number)));

        checkout.write(
            "libs/sleigh/Cargo.toml",
            "package = { name = 'sleigh', edition = '2024' }\ndependencies.elf.workspace = true",
        );
        checkout.write(
            "libs/elf/Cargo.toml",
            "package = { name = 'elf', edition = '2024' }\nlib.proc-macro = true",
        );
        checkout.edit(
            "Cargo.toml",
            "[workspace.dependencies]",
            "[workspace.dependencies]\nelf.path = 'libs/elf'",
        );
        let gift = checkout.root.join("gift").display().to_string();
        let needs =
            &format!("[dependencies]\nsleigh.path = '../libs/sleigh'\ngift.git = 'file://{gift}'");
        checkout.edit(&format!("{DAY}/Cargo.toml"), "[dependencies]", needs);
        checkout.edit(
            "day01-sums/Cargo.toml",
            "[dependencies]",
            "[dependencies]\nelf.workspace = true",
        );
        let scratch = if has(1) { "fn main() { oops }" } else { "fn main() {}" };
        checkout.write(&format!("{DAY}/src/bin/scratch.rs"), scratch);
        checkout.write_example("example", "", "");
        checkout.write("inputs/2023/day07.txt", "x");
        checkout.write("hooks/wrapper", WRAPPER);
        let wrapper = checkout.root.join("hooks/wrapper");
        std::fs::set_permissions(&wrapper, PermissionsExt::from_mode(0o755)).unwrap();

        let mut variables = vec![("RUSTC_WRAPPER", wrapper.display().to_string())];
        let mut table = "\n[build]\n".to_owned();
        let mut folder = checkout.root.join(if config.contains(&"build-dir") {
            "target/apart"
        } else {
            "target"
        });
        for &setting in config {
            match setting {
                "CI" => variables.push(("CI", "1".into())),
                "incremental" => table += "incremental = true\n",
                "build-dir" => {
                    table += &format!("build-dir = '{}/target/apart'\n", checkout.root.display())
                }
                _ => {
                    let host = checkout.cargo("-vV", 0).stdout;
                    let host = host.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
                    folder.push(host);
                    table += &format!("target = '{host}'\n");
                    // The real `watch` would be built there, and knows the target by that.
                    let watch = checkout.root.join(format!("target/{host}/release/yule-tests"));
                    crate::checkout::copy(env!("CARGO_BIN_EXE_yule-tests").as_ref(), &watch);
                    variables.push(("YULE_TEST_PROGRAM", watch.display().to_string()));
                }
            }
        }
        checkout.write(".cargo/config.toml", checkout.read(".cargo/config.toml") + &table);
        let mut layout = Self {
            checkout,
            sources: sources.into(),
            profile: folder.join("release"),
            has_broken_neighbour: has(2),
            gift: 0,
            variables,
        };
        layout.release_gift(number(random));
        layout
    }

    /// The date is fixed, so that cargo's own copies of these commits do not pile up from run to run.
    pub fn release_gift(&mut self, number: u64) {
        self.gift = number;
        self.checkout.write("gift/Cargo.toml", "package = { name = 'gift', edition = '2024' }");
        self.checkout.write("gift/src/lib.rs", format!("pub const LOAD: u64 = {number};"));
        for line in ["init", "add .", "-c user.name=test -c user.email=test commit -m gift"] {
            let mut git = Command::new("git");
            git.args(line.split(' ')).current_dir(self.checkout.root.join("gift"));
            git.envs(
                ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]
                    .map(|name| (name, "2023-12-07T05:00:00Z")),
            );
            Run::of(git.env("GIT_CONFIG_GLOBAL", "/dev/null"), 0);
        }
    }

    /// The tests may run with incremental builds turned off, which a user's builds do not.
    pub fn cargo(&self, line: &str) -> Command {
        let mut cargo = self.checkout.command(line);
        cargo.env_remove("CARGO_INCREMENTAL").env_remove("CI").envs(self.variables.clone());
        // Cargo counts even a repository on this disk as the network.
        cargo.env("CARGO_NET_OFFLINE", "false");
        cargo
    }

    pub fn answer(&self) -> String {
        (self.gift + self.sources.iter().map(|source| source.number).sum::<u64>()).to_string()
    }

    pub fn save(&mut self, file: usize, number: u64) {
        self.sources[file].number = number;
        self.checkout.write(&self.sources[file].path, self.sources[file].with(number));
    }

    /// The libraries that have been compiled since the last call.
    pub fn compiled(&self) -> Vec<String> {
        let log = std::fs::read_to_string(self.checkout.root.join("hooks/log")).unwrap_or_default();
        self.checkout.write("hooks/log", "");
        log.lines().map(String::from).collect()
    }
}

/// They all have six digits, so that a save keeps a file's size.
pub fn number(random: &mut Rng) -> u64 {
    random.u64(100_000..1_000_000)
}
