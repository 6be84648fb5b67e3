//! Aligned columns and rounded times.

use std::io::Write;

use tabwriter::{Alignment, TabWriter};

use crate::printable;

/// Lines up the rows. The first `labels` columns keep left, and the figures after them keep right.
pub fn table(rows: &[Vec<String>], labels: usize) -> String {
    // tabwriter has one alignment for a whole table, so each half is one.
    let left = align(rows.iter().map(|row| &row[..labels]), Alignment::Left);
    let right = align(rows.iter().map(|row| &row[labels..]), Alignment::Right);
    let line = |(left, right): (&str, &str)| format!("{left}{right}").trim_end().to_owned();
    left.lines().zip(right.lines()).map(line).collect::<Vec<String>>().join("\n")
}

fn align<'a>(rows: impl Iterator<Item = &'a [String]>, alignment: Alignment) -> String {
    let mut writer = TabWriter::new(Vec::new()).minwidth(0).alignment(alignment);
    for row in rows {
        let cell = |cell: &String| printable(cell).replace(['\t', '\n'], " ") + "\t";
        let _ = writeln!(writer, "{}", row.iter().map(cell).collect::<String>());
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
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

/// A wait such as `4m 12s`.
pub fn span(seconds: u64) -> String {
    let parts = [
        (seconds / 86_400, 'd'),
        (seconds / 3600 % 24, 'h'),
        (seconds / 60 % 60, 'm'),
        (seconds % 60, 's'),
    ];
    let parts = parts.iter().skip_while(|&&(amount, unit)| amount == 0 && unit != 's');
    parts.map(|(amount, unit)| format!("{amount}{unit}")).collect::<Vec<String>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_left_and_figures_right() {
        let rows = [["Day", "Time", "Ratio"], ["a\tb\x07", "1.00 µs", ""]];
        let rows = rows.map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(table(&rows, 1), "Day          Time  Ratio\na b\\u{7}  1.00 µs");
    }

    #[test]
    fn times_are_rounded() {
        let times = [999, 1_234, 56_780_000, 120_000_000_000].map(time);
        assert_eq!(times, ["999 ns", "1.23 µs", "56.8 ms", "120 s"]);
        assert_eq!([5, 89, 90_000].map(span), ["5s", "1m 29s", "1d 1h 0m 0s"]);
    }
}
