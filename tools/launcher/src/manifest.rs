//! What the launcher needs from a package's `Cargo.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::text;
use store::workspace::{list, root, shown};
use toml::de::{DeTable, DeValue};

/// A TOML file, read without serde, which would double the library's build time.
pub struct Toml<'a>(DeValue<'a>);

impl<'a> Toml<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        Some(Self(DeValue::Table(DeTable::parse(text).ok()?.into_inner())))
    }

    /// The string at a path such as `package.name`.
    pub fn string(&self, path: &str) -> Option<String> {
        self.get(path)?.as_str().map(str::to_owned)
    }

    fn get(&self, path: &str) -> Option<&DeValue<'a>> {
        path.split('.').try_fold(&self.0, |value, key| Some(value.get(key)?.get_ref()))
    }
}

pub(crate) struct Package {
    pub name: String,
    pub manifest: PathBuf,
    /// Set by the line `metadata.yule.overflow-checks = true`.
    pub checks_overflow: bool,
    dependencies: Vec<String>,
}

impl Package {
    pub fn read(folder: &Path) -> Result<Self> {
        let manifest = folder.join("Cargo.toml");
        let fault = |what: &str| format!("{} {what}", shown(&manifest));
        let text = text::read_file(&manifest)?;
        let toml = Toml::parse(&text).with_context(|| fault("is not TOML"))?;
        let checks = match toml.get("package.metadata.yule") {
            Some(_) => toml.get("package.metadata.yule.overflow-checks").and_then(DeValue::as_bool),
            None => Some(false),
        };
        let dependencies = toml
            .get("dependencies")
            .and_then(DeValue::as_table)
            .into_iter()
            .flat_map(DeTable::keys);
        Ok(Self {
            name: toml.string("package.name").with_context(|| fault("names no package"))?,
            checks_overflow: checks.with_context(|| {
                fault("should say `metadata.yule.overflow-checks = true`, or false")
            })?,
            dependencies: dependencies.map(|name| name.get_ref().to_string()).collect(),
            manifest,
        })
    }
}

/// The packages to build with overflow checks: the days that ask for them, and the user's shared
/// crates at the root, unless a day that wraps needs one of those in the same build.
pub(crate) fn to_check(days: &[Package]) -> Result<Vec<String>> {
    let (checked, wrapping): (Vec<&Package>, Vec<&Package>) =
        days.iter().partition(|day| day.checks_overflow);
    let mut names: Vec<String> = checked.iter().map(|day| day.name.clone()).collect();
    if !names.is_empty() {
        let is_day = |folder: &PathBuf| {
            folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"day"))
        };
        let others = list(&root())?
            .into_iter()
            .filter(|folder| !is_day(folder) && !folder.ends_with("common"));
        let shared = others.filter_map(|folder| Some(Package::read(&folder).ok()?.name));
        names.extend(
            shared.filter(|name| !wrapping.iter().any(|day| day.dependencies.contains(name))),
        );
    }
    Ok(names)
}
