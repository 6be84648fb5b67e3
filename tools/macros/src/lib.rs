//! aoc-runner keeps no list of solvers, and one left out of a hand-kept list would compile
//! silently. So the source is searched for every solver that there might be, and the compiler is
//! asked which of them exist.

mod scan;

use std::path::Path;
use std::{env, fs};

use proc_macro::TokenStream;

use scan::{Candidate, Scan};

/// The `harness::Day` of the package being compiled: its solvers and its examples.
/// `day!(animation)` adds the library's function of that name, for `show`.
#[proc_macro]
pub fn day(animation: TokenStream) -> TokenStream {
    let code =
        expand(&animation.to_string()).unwrap_or_else(|why| format!("compile_error!({why:?})"));
    code.parse().expect("the generated code is made of Rust tokens")
}

fn expand(animation: &str) -> Result<String, String> {
    let variable = |name: &str| env::var(name).map_err(|_| "build this day with cargo");
    let (package, folder) = (variable("CARGO_PKG_NAME")?, variable("CARGO_MANIFEST_DIR")?);
    let (library, folder) = (package.replace('-', "_"), Path::new(&folder));
    let day: u32 = (package.split(['-', '_']).next())
        .and_then(|word| word.strip_prefix("day")?.parse().ok())
        .ok_or("a day's package must have a name such as day07-camel-cards")?;

    let mut scan = Scan::default();
    scan.file(&folder.join("src/lib.rs"), &folder.join("src"))?;
    // These two are found even if another crate's macro wrote them.
    scan.candidates.extend([1, 2].map(|part| Candidate { day, part, name: None }));

    let warnings: String = scan.blind_spots.iter().map(|place| warning(place)).collect();
    let solvers: String = scan.candidates.iter().map(|solver| probe(&library, solver)).collect();
    let animate = if animation.is_empty() {
        "None".to_owned()
    } else {
        format!("Some(::{library}::{animation})")
    };
    let (name, examples) =
        (folder.file_name().unwrap_or_default().to_string_lossy(), embed_examples(folder));
    Ok(format!(
        "{{ {warnings} ::harness::Day::new({package:?}, {name:?}, ::{library}::YEAR, {day}, &[{solvers}], &[{examples}], {animate}) }}"
    ))
}

/// Spells the trait and the function as `aoc_lib!` does.
fn probe(library: &str, Candidate { day, part, name }: &Candidate) -> String {
    let cases = |name: &String| (name.to_uppercase(), format!("_{}", name.to_lowercase()));
    let (upper, lower) = name.as_ref().map(cases).unwrap_or_default();
    format!(
        "({day}, {part}, {name:?}, ::harness::if_compiled!({library}, Day{day}Part{part}{upper}, day{day}_part{part}{lower})),"
    )
}

/// On stable Rust, a macro can only warn by using something deprecated.
fn warning(place: &str) -> String {
    let note = format!("a named solver in {place} cannot be found, and would not run");
    format!("{{ #[deprecated(note = {note:?})] fn hidden_solvers() {{}} hidden_solvers(); }}")
}

/// For a program that is installed away from its checkout.
fn embed_examples(folder: &Path) -> String {
    let files =
        fs::read_dir(folder).into_iter().flatten().flatten().filter(|file| file.path().is_file());
    let names = files.filter_map(|file| file.file_name().into_string().ok());
    let is_example = |name: &String| {
        let rest =
            name.strip_prefix("example").map(|rest| rest.trim_start_matches(char::is_numeric));
        matches!(rest, Some(".txt" | ".answers"))
    };
    let embed = |name: String| {
        format!(r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/{name}"))),"#)
    };
    names.filter(is_example).map(embed).collect()
}
