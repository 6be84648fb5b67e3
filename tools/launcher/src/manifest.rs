//! What the launcher needs from a package's `Cargo.toml`.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use store::text;
use store::workspace::{root, shown};
use toml::de::{DeTable, DeValue};

/// A TOML file, read without serde, which would double the library's build time.
pub struct Toml<'a>(DeValue<'a>);

impl<'a> Toml<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        Some(Self(DeValue::Table(DeTable::parse(text).ok()?.into_inner())))
    }

    /// The string at a path such as `package.name`.
    pub fn string(&self, path: &str) -> Option<String> {
        at(&self.0, path)?.as_str().map(str::to_owned)
    }
}

fn at<'v, 'a>(value: &'v DeValue<'a>, path: &str) -> Option<&'v DeValue<'a>> {
    path.split('.').try_fold(value, |value, key| Some(value.get(key)?.get_ref()))
}

fn table<'v, 'a>(value: &'v DeValue<'a>, key: &str) -> Vec<(&'v str, &'v DeValue<'a>)> {
    let entries = at(value, key).and_then(DeValue::as_table).into_iter().flatten();
    entries.map(|(key, value)| (&**key.get_ref(), value.get_ref())).collect()
}

#[derive(Clone, PartialEq)]
pub(crate) struct Package {
    pub name: String,
    pub folder: PathBuf,
    /// For a shipped day, this is what `.cargo/config.toml` calls it: its name and its version.
    pub shipped_as: Option<String>,
    /// The name of its own program. It may have others beside that.
    pub program: Option<String>,
    /// Its dependencies, each with its path unless the workspace's manifest has that.
    pub needs: Vec<(String, Option<PathBuf>)>,
}

impl Package {
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        let fault = |what: &str| format!("{} {what}", shown(&manifest));
        let text = text::read_file(&manifest)?;
        let toml = Toml::parse(&text).with_context(|| fault("is not TOML"))?;
        let name = toml.string("package.name").with_context(|| fault("names no package"))?;
        let config = text::read_if_there(&root().join(".cargo/config.toml"))?;
        let key = toml.string("package.version").map(|version| format!("\"{name}@{version}\""));
        let shipped_as = key.filter(|key| config.contains(key));

        let path = |entry: &DeValue<'_>| Some(tidy(&folder.join(at(entry, "path")?.as_str()?)));
        let main = Some(folder.join("src/main.rs")).filter(|main| main.exists());
        let programs = at(&toml.0, "bin").and_then(DeValue::as_array).into_iter().flatten();
        let renamed =
            programs.map(|bin| bin.get_ref()).find(|bin| main.is_none() || path(bin) == main);
        let renamed = renamed.and_then(|bin| at(bin, "name")?.as_str());
        let program = renamed.or(main.map(|_| &*name)).map(str::to_owned);

        let scopes = table(&toml.0, "target").into_iter().map(|(_, scope)| scope).chain([&toml.0]);
        let needs = scopes
            .flat_map(|scope| ["dependencies", "build-dependencies"].map(|key| table(scope, key)));
        // Cargo refuses to clean a crate that is not in use, so an optional one counts only once it is built.
        let needs = needs.flatten().filter(|(_, entry)| at(entry, "optional").is_none());
        let needs = needs.map(|(name, entry)| (name.to_owned(), path(entry))).collect();
        Ok(Self { name, folder: folder.to_owned(), shipped_as, program, needs })
    }
}

/// Takes each `..` out of a path, as cargo does.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy
}
