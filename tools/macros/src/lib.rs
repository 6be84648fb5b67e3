//! aoc-runner keeps no list of solvers. If users kept one by hand, a solver that they left out would
//! compile and never run. So this macro searches the source for every solver that there might be,
//! and then asks the compiler which of them exist.

mod scan;

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use scan::{Candidate, Scan};
// Cargo.toml says why.
use {memchr as _, serde as _, serde_json as _};

/// The `harness::Solution` of the package being compiled: its solvers and its examples.
/// `day!(animation)` adds the library's function of that name, for `show`.
#[proc_macro]
pub fn day(animation: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(animation.into()).unwrap_or_else(|why| quote!(compile_error!(#why))).into()
}

fn expand(animation: TokenStream) -> Result<TokenStream, String> {
    let variable = |name: &str| env::var(name).map_err(|_| "build this day with cargo");
    let (package, folder) = (variable("CARGO_PKG_NAME")?, variable("CARGO_MANIFEST_DIR")?);
    let (library, folder) = (format_ident!("{}", package.replace('-', "_")), Path::new(&folder));
    let day: u32 = (package.split(['-', '_']).next())
        .and_then(|word| word.strip_prefix("day")?.parse().ok())
        .ok_or("a day's package must have a name such as day07-camel-cards")?;

    let mut scan = Scan::default();
    scan.file(&folder.join("src/lib.rs"), &folder.join("src"))?;
    // The two default solvers are looked for even if another crate's macro wrote them.
    scan.candidates.extend([1, 2].map(|part| Candidate { day, part, name: None }));

    let warnings = scan.blind_spots.iter().map(|place| warning(place));
    let solvers = scan.candidates.iter().map(|solver| probe(&library, solver, &scan.generators));
    let animate =
        if animation.is_empty() { quote!(None) } else { quote!(Some(::#library::#animation)) };
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    // The launcher's programs run in their checkout, so for them the examples are no source.
    let examples =
        if variable("YULE_LAUNCHER").is_ok() { Vec::new() } else { example_files(folder) };
    Ok(quote!({
        // This makes cargo compile the program again for the launcher, if anyone else has compiled it.
        const _: Option<&str> = option_env!("YULE_LAUNCHER");
        #(#warnings)*
        ::harness::Solution::new(
            #package,
            #name,
            ::#library::YEAR,
            #day,
            &[#(#solvers),*],
            &[#((#examples, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", #examples)))),*],
            #animate,
        )
    }))
}

/// Names a solver's trait and its function as `aoc_lib!` does.
fn probe(
    library: &Ident,
    Candidate { day, part, name }: &Candidate,
    generators: &[Candidate],
) -> TokenStream {
    let has_own_generator =
        generators.iter().any(|own| own.part == *part && (own.name.is_none() || own.name == *name));
    let cases = |name: &String| (name.to_uppercase(), format!("_{}", name.to_lowercase()));
    let (upper, lower) = name.as_ref().map(cases).unwrap_or_default();
    let solver = format_ident!("Day{day}Part{part}{upper}");
    let function = format_ident!("day{day}_part{part}{lower}");
    let name = name.as_ref().map_or(quote!(None), |name| quote!(Some(#name)));
    quote!((#day, #part, #name, #has_own_generator, ::harness::if_compiled!(#library, #solver, #function)))
}

/// On stable Rust, the only way for a macro to warn is to use something deprecated.
fn warning(place: &str) -> TokenStream {
    let note = format!("a named solver in {place} cannot be found, and would not run");
    quote!({
        #[deprecated(note = #note)]
        fn hidden_solvers() {}
        hidden_solvers();
    })
}

/// These files are built into the program, so that it has them when it runs outside its checkout.
fn example_files(folder: &Path) -> Vec<String> {
    let files =
        fs::read_dir(folder).into_iter().flatten().flatten().filter(|file| file.path().is_file());
    let names = files.filter_map(|file| file.file_name().into_string().ok());
    let is_example = |name: &String| {
        let rest =
            name.strip_prefix("example").map(|rest| rest.trim_start_matches(char::is_numeric));
        matches!(rest, Some(".txt" | ".answers"))
    };
    names.filter(is_example).collect()
}
