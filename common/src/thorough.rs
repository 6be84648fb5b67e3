/// Whether the shipped days' tests try every one of their random cases, as they do in `.ci/run`.
pub fn is_thorough() -> bool {
    std::env::var_os("YULE_THOROUGH").is_some()
}

/// All of a test's cases if it is thorough, or else a few that are spread over them. The step is a
/// prime, so that it does not fall in with the rows of a table of sizes.
pub fn some_of<T>(cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    cases.into_iter().step_by(if is_thorough() { 1 } else { 17 })
}
