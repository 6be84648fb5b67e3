//! What the launcher needs from a package's `Cargo.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use store::text;
use store::workspace::{list, root, shown};
use toml::{Table, Value};

pub struct Package {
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
        let table: Table =
            text::read_file(&manifest)?.parse().with_context(|| fault("is not TOML"))?;
        let table = Value::Table(table);
        let get = |path: &str| path.split('.').try_fold(&table, |value, key| value.get(key));
        let name = get("package.name")
            .and_then(Value::as_str)
            .with_context(|| fault("names no package"))?;
        let checks = get("package.metadata.yule")
            .map_or(Some(false), |yule| yule.get("overflow-checks")?.as_bool());
        let dependencies =
            get("dependencies").and_then(Value::as_table).into_iter().flat_map(Table::keys);
        Ok(Self {
            name: name.to_owned(),
            checks_overflow: checks.with_context(|| {
                fault("should say `metadata.yule.overflow-checks = true`, or false")
            })?,
            dependencies: dependencies.cloned().collect(),
            manifest,
        })
    }
}

/// The packages to build with overflow checks: the days that ask for them, and the user's shared
/// crates at the root, unless a day that wraps needs one of those in the same build.
pub fn to_check(days: &[Package]) -> Result<Vec<String>> {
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
