//! Most of a real scan's lines are repeats, and they are the long ones. Comparing a line with an
//! earlier one is far cheaper than parsing it, or even than looking for its end.

/// The lines of `text`, less most of those that came before.
pub fn fresh_lines(text: &str) -> impl Iterator<Item = &str> {
    // This holds the last line seen for each hash, with its line end. If two lines share a hash, a
    // repeat is merely parsed again. An unused slot is `None` and not "": on CPUs with AVX-512,
    // comparing with an empty string's dangling pointer takes as long as parsing a whole line.
    let mut seen: Vec<Option<&str>> =
        vec![None; (text.len() / 64).clamp(1, 1 << 16).next_power_of_two()];
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            let slot = hash_start(rest) & (seen.len() - 1);
            match seen[slot].and_then(|earlier| rest.strip_prefix(earlier)) {
                Some(after) => rest = after,
                None => {
                    let end =
                        memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |at| at + 1);
                    let line = Some(&rest[..end]).filter(|line| !line.is_empty())?;
                    (seen[slot], rest) = (Some(line), &rest[line.len()..]);
                    return Some(line.strip_suffix('\n').unwrap_or(line));
                }
            }
        }
    })
}

/// Fibonacci hashing of the first eight bytes, which hold a path's first point.
fn hash_start(text: &str) -> usize {
    let start = text.as_bytes().first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
    (start.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize
}
