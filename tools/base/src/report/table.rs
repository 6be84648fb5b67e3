//! Aligned columns and rounded times.

/// Lines up the rows. The first `labels` columns keep left, and the figures after them keep right.
pub fn align<const N: usize>(rows: &[[String; N]], labels: usize) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cell = |(i, &width): (usize, &usize)| {
            if i < labels { format!("{:<width$}", row[i]) } else { format!("{:>width$}", row[i]) }
        };
        widths
            .iter()
            .enumerate()
            .map(cell)
            .collect::<Vec<String>>()
            .join("  ")
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<String>>().join("\n")
}

/// A time to three figures.
pub fn time(nanoseconds: u64) -> String {
    let (size, unit) = match nanoseconds {
        ..1_000 => return format!("{nanoseconds} ns"),
        1_000..1_000_000 => (1e3, "µs"),
        1_000_000..1_000_000_000 => (1e6, "ms"),
        _ => (1e9, "s"),
    };
    let amount = nanoseconds as f64 / size;
    let decimals = usize::from(amount < 10.0) + usize::from(amount < 100.0);
    format!("{amount:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_three_figures() {
        assert_eq!(
            [999, 1_234, 56_780_000, 120_000_000_000].map(time),
            ["999 ns", "1.23 µs", "56.8 ms", "120 s"]
        );
    }
}
