//! The times as a bar chart on a log scale. It has its own background, so any page suits it.

use super::row::{Row, by_year};

pub const FILE: &str = "docs/images/times.svg";
pub const SIGNATURE: &str = "<!-- Written by `cargo aoc report`. -->";

const WIDTH: f64 = 720.0;
const LINE: f64 = 22.0;
/// The bars lie between these, with the days to their left and the times to their right.
const LEFT: f64 = 110.0;
const RIGHT: f64 = 520.0;

pub fn draw(rows: &[Row]) -> String {
    let times = || rows.iter().filter_map(|row| row.time_ns).map(|time| time.max(2));
    // The scale starts at a power of ten below the least time, so that no bar is empty.
    let (least, most) = (
        times().min().map_or(3, |time| (time - 1).ilog10()),
        times().max().map_or(3, u64::ilog10) + 1,
    );
    let x = |time: u64| {
        LEFT + (RIGHT - LEFT) * ((time.max(2) as f64).log10() - f64::from(least))
            / f64::from(most - least)
    };

    let (mut bars, mut y) = (String::new(), 1.75 * LINE);
    for year in by_year(rows) {
        y += LINE / 2.0;
        for row in year {
            let end = row.time_ns.map_or(LEFT, x);
            let colour = match row {
                Row { failed: true, .. } => "#f47067",
                Row { stand_in: Some(_), .. } => "#8b9bb4",
                _ => "#f2c94c",
            };
            bars += &format!(
                r#"<rect x="{LEFT}" y="{}" width="{:.1}" height="14" rx="2" fill="{colour}"/>"#,
                y - 12.0,
                end - LEFT
            );
            let day = row
                .year
                .map_or(format!("day {}", row.day), |year| format!("{year} day {}", row.day));
            bars += &(label(16.0, y, "start", &day) + &label(end + 8.0, y, "start", &row.result()));
            y += LINE;
        }
    }
    let tick = |power: u32| {
        let (x, unit) = (x(10_u64.pow(power)), (power / 3).min(3));
        let text =
            format!("{} {}", 10_u64.pow(power - 3 * unit), ["ns", "µs", "ms", "s"][unit as usize]);
        format!(r##"<path d="M{x:.1} 32V{}" stroke="#343b4f"/>"##, y - 12.0)
            + &label(x, 24.0, "middle", &text)
    };
    let ticks: String = (least..=most).map(tick).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="#e6edf3">
{SIGNATURE}
<rect width="100%" height="100%" rx="8" fill="#1a1f2e"/>
{ticks}{bars}</svg>
"##
    )
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y}\" text-anchor=\"{anchor}\">{text}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_times_as_long_is_one_step_further() {
        let chart = draw(
            &[1_000, 10_000, 100_000].map(|time| Row { time_ns: Some(time), ..Row::default() }),
        );
        for width in ["102.5", "205.0", "307.5"] {
            assert!(chart.contains(&format!(r#"width="{width}""#)), "{chart}");
        }
        assert!(chart.contains(">100 ns<") && chart.contains(">1 ms<"));
    }
}
