//! Most of a real scan's lines are repeats, and they are the long ones. Comparing a line with an
//! earlier one is far cheaper than parsing it, or even than looking for its end.

/// The lines of `text`, less most of those that came before.
pub fn fresh_lines(text: &str) -> impl Iterator<Item = &str> {
    // The last line seen for each hash, with its line end. A collision only lets a repeat through.
    let mut seen: Vec<&str> = vec![""; (text.len() / 64).clamp(1, 1 << 16).next_power_of_two()];
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            let slot = hash_start(rest) & (seen.len() - 1);
            match rest.strip_prefix(seen[slot]) {
                Some(after) if !seen[slot].is_empty() => rest = after,
                _ => {
                    let line = rest.split_inclusive('\n').next()?;
                    (seen[slot], rest) = (line, &rest[line.len()..]);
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
