//! Finds the `#[aoc]` attributes in a library and its modules. It ignores `#[cfg]`: a candidate
//! too many costs nothing, as the compiler has the last word.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::{Item, ItemMod, LitStr};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub day: u32,
    pub part: u8,
    pub name: Option<String>,
}

#[derive(Default)]
pub struct Scan {
    pub candidates: BTreeSet<Candidate>,
    /// The generators that name a part.
    pub generators: Vec<Candidate>,
    /// Source that cannot be read before it is compiled.
    pub blind_spots: Vec<String>,
    seen: BTreeSet<PathBuf>,
}

impl Scan {
    /// Scans a file whose modules are in `folder`. Under a false `#[cfg]` it may be missing.
    pub fn file(&mut self, path: &Path, folder: &Path) -> Result<(), String> {
        let Ok(source) = fs::read_to_string(path) else { return Ok(()) };
        if !self.seen.insert(path.canonicalize().unwrap_or_default()) {
            return Ok(());
        }
        let tokens = source.trim_start_matches('\u{feff}').parse::<TokenStream>();
        self.attributes(tokens.unwrap_or_default(), false)?;
        match syn::parse_file(&source) {
            Ok(file) => self.items(&file.items, path, folder, &path.with_file_name(""))?,
            Err(_) => self.blind_spots.push(format!("the modules of {}", path.display())),
        }
        Ok(())
    }

    /// Follows `mod` and `include!`. A `#[path]` counts from `base`.
    fn items(
        &mut self,
        items: &[Item],
        file: &Path,
        folder: &Path,
        base: &Path,
    ) -> Result<(), String> {
        for item in items {
            match item {
                Item::Mod(module) => self.module(module, file, folder, base)?,
                Item::Macro(call)
                    if call
                        .mac
                        .path
                        .segments
                        .last()
                        .is_some_and(|name| name.ident == "include") =>
                {
                    match call.mac.parse_body::<LitStr>() {
                        Ok(name) => {
                            self.file_among_its_modules(&file.with_file_name(name.value()))?
                        }
                        Err(_) => {
                            self.blind_spots.push(format!("the include!({})", call.mac.tokens))
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn module(
        &mut self,
        module: &ItemMod,
        file: &Path,
        folder: &Path,
        base: &Path,
    ) -> Result<(), String> {
        let usual = folder.join(module.ident.unraw().to_string());
        let mut paths = module
            .attrs
            .iter()
            .flat_map(|attribute| paths(&attribute.meta))
            .map(|path| base.join(path));
        if let Some((_, items)) = &module.content {
            let folder = paths.next().unwrap_or(usual);
            return self.items(items, file, &folder, &folder);
        }
        paths.try_for_each(|path| self.file_among_its_modules(&path))?;
        self.file(&usual.with_extension("rs"), &usual)?;
        self.file(&usual.join("mod.rs"), &usual)
    }

    fn file_among_its_modules(&mut self, path: &Path) -> Result<(), String> {
        self.file(path, &path.with_file_name(""))
    }

    /// Looks at tokens, not items, to see inside `cfg_attr`, functions and macros too.
    fn attributes(&mut self, tokens: TokenStream, is_attribute: bool) -> Result<(), String> {
        let mut before = String::new();
        for token in tokens {
            before = match token {
                TokenTree::Group(group) => {
                    let arguments =
                        if is_attribute { group.stream().to_string() } else { String::new() };
                    if before == "aoc" && arguments.contains('$') {
                        return Err(format!(
                            "a macro's #[aoc({arguments})] cannot be found: write it out, as in #[aoc(day7, part1)]"
                        ));
                    }
                    if before == "aoc_generator" {
                        self.generators.extend(candidate(&arguments));
                    } else {
                        self.candidates.extend(candidate(&arguments));
                    }
                    self.attributes(group.stream(), is_attribute || before == "#")?;
                    String::new()
                }
                other => other.to_string(),
            };
        }
        Ok(())
    }
}

/// The file in `#[path = "…"]`, or those in `#[cfg_attr(…, path = "…")]`.
fn paths(attribute: &syn::Meta) -> Vec<String> {
    match attribute {
        syn::Meta::NameValue(syn::MetaNameValue {
            path,
            value: syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(file), .. }),
            ..
        }) if path.is_ident("path") => vec![file.value()],
        syn::Meta::List(list) => {
            let inner = list.parse_args_with(
                syn::punctuated::Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated,
            );
            inner.iter().flatten().flat_map(paths).collect()
        }
        _ => Vec::new(),
    }
}

/// From `day7, part1, name`, whatever the attribute has been imported as.
fn candidate(arguments: &str) -> Option<Candidate> {
    let mut words = arguments.split(',').map(str::trim).filter(|word| !word.is_empty());
    let day = words.next()?.strip_prefix("day")?.parse().ok()?;
    let part = words.next()?.strip_prefix("part")?.parse().ok()?;
    let name = words.next();
    let is_name = name.is_none_or(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
    is_name.then(|| Candidate { day, part, name: name.map(str::to_owned) })
}
