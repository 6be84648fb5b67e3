//! aoc-runner keeps no list of solvers, and one left out of a hand-kept list would compile
//! silently. So the list is made here, from the `#[aoc]` attributes themselves.

mod scan;

use std::env;
use std::path::PathBuf;

use proc_macro::TokenStream;

use scan::Registration;

/// The `harness::Day` of the package being compiled: its solvers, `example.txt` and
/// `example.answers`. `day!(animation)` adds the library's function of that name, for `show`.
#[proc_macro]
pub fn day(animation: TokenStream) -> TokenStream {
    let code =
        expand(&animation.to_string()).unwrap_or_else(|why| format!("compile_error!({why:?})"));
    code.parse().expect("the generated code is made of Rust tokens")
}

fn expand(animation: &str) -> Result<String, String> {
    let variable = |name: &str| env::var(name).map_err(|_| "build this day with cargo");
    let (package, folder) =
        (variable("CARGO_PKG_NAME")?, PathBuf::from(variable("CARGO_MANIFEST_DIR")?));
    let library = package.replace('-', "_");
    let day: u32 = (package.split(['-', '_']).next())
        .and_then(|word| word.strip_prefix("day")?.parse().ok())
        .ok_or("a day's package must have a name such as day07-camel-cards")?;

    let registrations = scan::file(&folder.join("src/lib.rs"), &folder.join("src"))?;
    if registrations.is_empty() {
        return Err("src/lib.rs has no function marked #[aoc(dayN, partN)]".to_owned());
    } else if registrations.iter().any(|other| other.day != registrations[0].day) {
        return Err("the #[aoc] attributes name several days, but a crate holds one".to_owned());
    }
    let solvers: Vec<String> = registrations.iter().map(|solver| entry(&library, solver)).collect();
    let embed =
        |file: &str| format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/{file}"))"#);
    let animation = if animation.is_empty() {
        "None".to_owned()
    } else {
        format!("Some(::{library}::{animation})")
    };
    Ok(format!(
        "::harness::Day::new({package:?}, ::{library}::YEAR, {day}, &[{}], [{}, {}], {animation})",
        solvers.join(","),
        embed("example.txt"),
        embed("example.answers"),
    ))
}

/// Spells the trait and the function as `aoc_lib!` does.
fn entry(library: &str, Registration { day, part, name }: &Registration) -> String {
    let (upper, lower) = name
        .as_ref()
        .map(|name| (name.to_uppercase(), format!("_{}", name.to_lowercase())))
        .unwrap_or_default();
    format!(
        "({part}, {name:?}, <::{library}::Factory as ::{library}::Day{day}Part{part}{upper}>::day{day}_part{part}{lower})"
    )
}
