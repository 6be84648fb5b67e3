//! The report as Markdown. A comment holds its rows, so that one can be updated alone.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use store::records::left_out;

use super::chart;
use super::row::{Row, by_year};

const ROWS: &str = "<!-- rows: ";

pub fn write(rows: &[Row]) -> Result<String> {
    let tables: String = by_year(rows).map(table).collect();
    // A `>` could end the comment.
    let json = serde_json::to_string(rows)?.replace('>', "\\u003e");
    Ok(format!(
        "## Stars and times\n\n![Each day's time, on a log scale]({})\n\n{tables}{ROWS}{json} -->\n",
        chart::FILE
    ))
}

/// Reads the comment however a formatter has spaced or wrapped it. A conflict in git leaves a comment from
/// each machine, and the best rows then come first. If any row cannot be read, rewriting would lose it.
pub fn rows_in(section: &str) -> Result<Vec<Row>> {
    let section = without_ancestors(section);
    let json = |comment: &str| serde_json::from_str(comment.trim().strip_prefix(':')?).ok();
    let comments = section.split("<!--").skip(1);
    let comments =
        comments.filter_map(|comment| comment.split("-->").next()?.trim().strip_prefix("rows"));
    let sides: Option<Vec<Vec<Row>>> = comments.map(json).collect();
    // The count of rows shows a comment that is too damaged to be known for one.
    let is_whole = |sides: &Vec<Vec<Row>>| {
        sides.concat().len() == section.matches("\"stars\"").count()
            && !(sides.is_empty() && section.contains('|'))
    };
    let sides = sides.filter(is_whole).context(
        "the report's `<!-- rows: … -->` comment is missing or damaged. Restore it, or to start afresh, delete everything between the report's two markers",
    )?;
    let mut rows = sides.concat();
    if sides.len() > 1 {
        rows.sort_by_key(|row| Reverse((row.stars, row.is_timed_on_input(), row.is_measured())));
    }
    Ok(rows)
}

/// Git's diff3 style also shows what both sides started from, which may have a star that both have lost.
fn without_ancestors(section: &str) -> String {
    let mut pieces = section.split("\n|||||||");
    let first = pieces.next().into_iter();
    first
        .chain(pieces.map(|piece| piece.split_once("\n=======").map_or(piece, |(_, rest)| rest)))
        .collect()
}

fn table(year: &[Row]) -> String {
    let line = |row: &Row| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
        let name: String = row
            .name
            .chars()
            .map(|c| if is_plain(c) { c.into() } else { format!("&#{};", c as u32) })
            .collect();
        let link: String = row
            .name
            .bytes()
            .map(|b| if is_plain(b.into()) { char::from(b).into() } else { format!("%{b:02X}") })
            .collect();
        let [part1, part2] = row.part_ns.map(|time| time.map(output::time).unwrap_or_default());
        format!(
            "| {} | [{name}]({link}/src/lib.rs) | {} | {part1} | {part2} | {} |\n",
            row.day,
            "⭐".repeat(row.stars),
            row.result()
        )
    };
    let lines: String = year.iter().map(line).collect();
    let stars: usize = year.iter().map(|row| row.stars).sum();
    let (whole, others): (Vec<&Row>, Vec<&Row>) = year.iter().partition(|row| row.is_whole());
    let time = whole.iter().filter_map(|row| row.time_ns).reduce(|sum, time| sum + time);
    let time = time.map(|time| format!("**{}**", output::time(time))).unwrap_or_default();
    let left_out = left_out(others.iter().map(|row| format!("day {}", row.day)).collect());
    format!(
        "### {}\n\n| Day | Source | Stars | Part 1 | Part 2 | Total |\n|--:|---|---|--:|--:|--:|\n{lines}| | **Total** | **{stars}** | | | {time} |{left_out}\n\n",
        year[0].year_name()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folders_name_stays_text_and_the_rows_come_back() {
        let section =
            write(&[Row { name: "day01-a|b) -->".to_owned(), ..Row::default() }]).unwrap();
        assert!(
            section
                .contains("[day01-a&#124;b&#41;&#32;--&#62;](day01-a%7Cb%29%20--%3E/src/lib.rs)")
        );
        assert_eq!(section.matches("-->").count(), 1);
        assert_eq!(rows_in(&section.replace('\n', "\r\n")).unwrap()[0].name, "day01-a|b) -->");
    }

    #[test]
    fn a_years_total_has_only_whole_days_on_real_inputs() {
        let whole = Row {
            year: Some(2022),
            day: 1,
            time_ns: Some(100),
            part_ns: [Some(1); 2],
            ..Row::default()
        };
        let rows = [
            Row { day: 2, stand_in: Some("sample".into()), ..whole.clone() },
            Row { day: 3, failed: true, ..whole.clone() },
            Row { day: 4, part_ns: [Some(1), None], ..whole.clone() },
            Row { day: 5, time_ns: None, ..whole.clone() },
            Row { day: 25, part_ns: [Some(1), None], ..whole.clone() },
            whole,
        ];
        assert!(
            table(&rows).contains("**200 ns** |\n\n")
                && table(&rows).contains("day 2, day 3, day 4, day 5.")
        );
        assert!(table(&rows[..2]).contains("**0** | | |  |\n"));
    }

    #[test]
    fn of_two_machines_rows_the_one_with_more_stars_and_then_a_real_time_comes_first() {
        let side = |stars, stand_in: Option<&str>| {
            let (stand_in, time_ns) = (stand_in.map(str::to_owned), Some(1));
            write(&[Row { stars, stand_in, time_ns, ..Row::default() }]).unwrap()
        };
        let conflict =
            |ours: &str, theirs: &str| format!("<<<<<<< a\n{ours}=======\n{theirs}>>>>>>> b\n");
        for (worse, better) in
            [(side(1, None), side(2, Some("sample"))), (side(2, Some("sample")), side(2, None))]
        {
            let with_ancestor = format!("{worse}||||||| c\n{}", side(3, None));
            for section in [conflict(&with_ancestor, &better), conflict(&better, &worse)] {
                assert_eq!(write(&rows_in(&section).unwrap()[..1]).unwrap(), better);
            }
            for (whole, damaged) in [
                ("[{", "["),
                ("rows:", "rws:"),
                ("<!--", "<!-"),
                ("-->", ""),
                ("rows: ", "rows: x -->"),
            ] {
                let damaged = worse.replace(whole, damaged);
                assert!(rows_in(&conflict(&better, &damaged)).is_err(), "{damaged}");
                assert!(rows_in(&conflict(&damaged, &better)).is_err(), "{damaged}");
            }
        }
    }

    #[test]
    fn version_2_of_the_rows_has_each_parts_time() {
        let line = r#"<!-- rows: [{"year":2022,"day":1,"name":"day01-a","stars":1,"time_ns":1500,"part_ns":[200,null],"stand_in":null,"failed":true,"failed_on":"answers","has_star":[true,false]}] -->"#;
        let section = write(&rows_in(line).unwrap()).unwrap();
        assert!(
            section.contains("| ⭐ | 200 ns |  | 1.50 µs (a part failed) |")
                && section.contains(line)
        );
    }

    #[test]
    fn version_1_of_the_rows_opens() {
        let line = r#"<!-- rows: [{"year":2022,"day":1,"name":"day01-a","stars":2,"time_ns":1500,"stand_in":"sample","failed":true}] -->"#;
        for line in
            [line.to_owned(), format!("  {line} "), line.replace("- r", "-r").replace(',', ",\n ")]
        {
            assert_eq!(rows_in(&line).unwrap()[0].result(), "1.50 µs (sample, a part failed)");
        }
        assert!(rows_in(&format!("| 1 |\n{}", line.replace('[', ""))).is_err());
    }
}
