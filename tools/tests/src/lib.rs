//! Runs the examples in the docs as tests: `cargo test -p yule-tests --doc`.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/libraries.md")]
struct Libraries;
