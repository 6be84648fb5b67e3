//! `cargo aoc report`: writes the stars and the times into `README.md`.

mod chart;
mod readme;
mod row;
mod section;

use anyhow::{Context, Result, ensure};
use cli::{BuildFlags, Which};
use output::note;
use store::workspace::{root, shown};
use store::{files, text};
use yule_launcher::build::{self, Purpose};
use yule_launcher::days;

use readme::Readme;
use row::Row;

pub fn report(which: Which) -> Result<()> {
    let (path, chart_path) = (root().join("README.md"), root().join(chart::FILE));
    // Whatever would be refused at the end is refused before the timing.
    let earlier = kept_rows(&Readme::read(&path)?)?;
    let old_chart = text::read_if_there(&chart_path)?;
    ensure!(
        old_chart.is_empty() || old_chart.contains(chart::SIGNATURE),
        "{} is not a chart from `report`, so it is left alone",
        shown(&chart_path)
    );
    let (fresh, failed) = measure(which, &earlier)?;

    let _lock = files::lock_for(&path)?;
    let readme = Readme::read(&path)?;
    let kept = kept_rows(&readme)?;
    let known = [fresh, kept].concat();
    let rows: Vec<Row> =
        days::find(Which::default())?.iter().map(|day| Row::of(day, &known)).collect();
    // A total of no stars would be false for a year that has never been measured.
    let years = rows.chunk_by(|one, other| one.year == other.year);
    let rows = Vec::from_iter(years.filter(|year| year.iter().any(Row::is_measured))).concat();
    let had_conflict = readme.has_conflict();
    files::replace(&chart_path, chart::draw(&rows))?;
    files::replace(&path, readme.with_section(&section::write(&rows)?))?;
    note(format_args!("Wrote {} and {}", shown(&path), shown(&chart_path)));
    if had_conflict {
        note(
            "That resolves git's conflict within the report, and keeps the days of both sides. Any conflict in the rest of README.md is still yours to resolve",
        );
    }

    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

fn kept_rows(readme: &Readme) -> Result<Vec<Row>> {
    section::rows_in(&readme.section()).context("README.md")
}

/// Returns the rows, and the names of the days that failed.
fn measure(which: Which, earlier: &[Row]) -> Result<(Vec<Row>, Vec<String>)> {
    let days = days::matching(which)?;
    let to_check = build::days(&days, Purpose::Solve, BuildFlags::default())?;
    let to_time = build::days(&days, Purpose::Bench, BuildFlags::default())?;
    let (mut rows, mut failed): (Vec<Row>, Vec<String>) = (Vec::new(), Vec::new());
    for (index, (day, (check, time))) in
        days.iter().zip(to_check.into_iter().zip(to_time)).enumerate()
    {
        note(format_args!("[{}/{}] {day}", index + 1, days.len()));
        let mut row = Row::of(day, earlier);
        if !row.measure(day, check.program, time.program) {
            failed.push(day.name.clone());
        }
        rows.push(row);
    }
    Ok((rows, failed))
}
