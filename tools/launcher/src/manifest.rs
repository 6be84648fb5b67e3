//! What the launcher needs from a package's `Cargo.toml`.

use std::path::{Path, PathBuf};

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
        let value = path.split('.').try_fold(&self.0, |value, key| Some(value.get(key)?.get_ref()));
        value?.as_str().map(str::to_owned)
    }
}

pub(crate) struct Package {
    pub name: String,
    pub folder: PathBuf,
    /// For a shipped day, this is what `.cargo/config.toml` calls it: its name and its version.
    pub shipped_as: Option<String>,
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
        Ok(Self { name, folder: folder.to_owned(), shipped_as })
    }

    pub fn has(&self, manifest: &Path) -> bool {
        manifest.parent() == Some(&self.folder)
    }
}
