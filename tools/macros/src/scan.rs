//! Finds the `#[aoc]` attributes in a library and its modules.

use std::fs;
use std::path::Path;

use proc_macro::{Delimiter, TokenStream, TokenTree};

pub struct Registration {
    pub day: u32,
    pub part: u8,
    pub name: Option<String>,
}

/// Scans a source file whose modules are in `folder`.
pub fn file(path: &Path, folder: &Path) -> Result<Vec<Registration>, String> {
    let cannot = |why: String| format!("cannot read {}: {why}", path.display());
    let source = fs::read_to_string(path).map_err(|error| cannot(error.to_string()))?;
    let tokens = source.trim_start_matches('\u{feff}').parse::<TokenStream>();
    module(tokens.map_err(|error| cannot(error.to_string()))?, folder)
}

fn module(tokens: TokenStream, folder: &Path) -> Result<Vec<Registration>, String> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut found = Vec::new();
    for start in 0..tokens.len() {
        match &tokens[start..] {
            [TokenTree::Punct(hash), TokenTree::Group(attribute), ..] if *hash == '#' => {
                found.extend(registration(attribute.stream())?);
            }
            [TokenTree::Ident(keyword), TokenTree::Ident(name), body, ..]
                if keyword.to_string() == "mod" =>
            {
                let folder = folder.join(name.to_string());
                if let TokenTree::Group(inline) = body {
                    found.extend(module(inline.stream(), &folder)?);
                } else if let Some(path) = [folder.with_extension("rs"), folder.join("mod.rs")]
                    .iter()
                    .find(|path| path.is_file())
                {
                    found.extend(file(path, &folder)?);
                }
            }
            [TokenTree::Group(block), ..]
                if block.delimiter() == Delimiter::Brace && !follows_mod(&tokens[..start]) =>
            {
                found.extend(module(block.stream(), folder)?);
            }
            _ => {}
        }
    }
    Ok(found)
}

fn follows_mod(before: &[TokenTree]) -> bool {
    matches!(before, [.., TokenTree::Ident(keyword), _] if keyword.to_string() == "mod")
}

fn registration(attribute: TokenStream) -> Result<Option<Registration>, String> {
    let tokens: Vec<TokenTree> = attribute.into_iter().collect();
    let [.., TokenTree::Ident(name), TokenTree::Group(arguments)] = &tokens[..] else {
        return Ok(None);
    };
    if name.to_string() != "aoc" {
        return Ok(None);
    }
    let arguments = arguments.stream().to_string();
    let mut words = arguments.split(',').map(str::trim).filter(|word| !word.is_empty());
    let day = words.next().and_then(|word| word.strip_prefix("day")?.parse().ok());
    let part = words.next().and_then(|word| word.strip_prefix("part")?.parse().ok());
    match (day, part, words.next()) {
        (Some(day), Some(part), name) if !arguments.contains('$') => {
            Ok(Some(Registration { day, part, name: name.map(str::to_owned) }))
        }
        _ => Err(format!("write #[aoc({arguments})] out in full, as in #[aoc(day7, part1)]")),
    }
}
