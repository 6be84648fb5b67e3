//! Runs the examples in the docs as tests: `cargo test -p yule-manual`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/libraries.md")]
struct Libraries;
