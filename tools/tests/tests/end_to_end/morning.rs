//! A scratch copy of the workspace, with a token and a stand-in for the site.

#[path = "../../../site/tests/site/stand_in.rs"]
mod stand_in;

use std::env;
use std::path::Path;
use std::process::Command;

use stand_in::StandIn;
pub use stand_in::{article, reply};

use crate::checkout::{Checkout, Run};

pub fn right() -> String {
    article("That's the right answer!")
}

pub struct Morning {
    pub checkout: Checkout,
    site: StandIn,
    /// The table of past examples.
    pub table: String,
}

impl Morning {
    pub fn new(checkout: Checkout, replies: impl IntoIterator<Item = String>) -> Self {
        checkout.write("home/.config/aocd/token", "secret");
        Self { checkout, site: StandIn::new(replies), table: String::new() }
    }

    /// Writes an input with its digest, as if the site had given it.
    pub fn download(&self, file: &str, text: &str) {
        let digests = serde_json::to_string(&judge::Digests::new("secret", text)).unwrap();
        self.checkout.write(&file.replace(".txt", ".digest.json"), digests);
        self.checkout.write(file, text);
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.checkout.command(format!("advent {line}").trim());
        // Cargo must still find its own folders once the home folder is swapped.
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command.env(
                name,
                env::var_os(name).unwrap_or_else(|| {
                    Path::new(&env::var_os("HOME").unwrap()).join(folder).into()
                }),
            );
        }
        self.site.confine(&mut command, &self.checkout.root.join("home"));
        command.env("YULE_TEST_TABLE", &self.table);
        command
    }

    #[track_caller]
    pub fn aoc(&self, line: &str, status: i32) -> Run {
        Run::of(&mut self.command(line), status)
    }

    pub fn requests(&self) -> Vec<String> {
        let summary = |request: &String| {
            request.split(" HTTP/").next().unwrap().to_owned()
                + " "
                + request.rsplit('\n').next().unwrap()
        };
        self.site.requests().iter().map(|request| summary(request).trim().to_owned()).collect()
    }
}
