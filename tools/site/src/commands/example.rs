//! `cargo aoc example`.

use anyhow::{Context, Result, ensure};
use judge::Facts;
use judge::rows::{Change, OnPage, Row};
use launcher::days::{self, Day};
use launcher::snapshot::Snapshot;
use output::{note, say, table, usage};
use store::calendar::Puzzle;
use store::workspace::shown;
use store::{examples, text};

use crate::guessing::{brief, expectation, preview};
use crate::page::Page;
use crate::{choose, kept, rows};

pub fn example(flags: &cli::Example) -> Result<()> {
    let Some(block) = flags.block else {
        let puzzle = choose::to_fetch(flags.which, false)?;
        return list(puzzle, flags).context(puzzle);
    };
    let day = days::pick(flags.which)?;
    let puzzle = day.puzzle()?;
    save(puzzle, &day, block, flags.number).context(puzzle)
}

fn page(puzzle: Puzzle) -> Result<Page> {
    kept::load(puzzle).map_or_else(|| kept::download(puzzle, false), Ok)
}

fn list(puzzle: Puzzle, flags: &cli::Example) -> Result<()> {
    let page = page(puzzle)?;
    let facts = Facts::read(puzzle, days::of(puzzle)?.as_ref(), &Snapshot::default());
    ensure!(facts.faults.is_empty(), facts.faults.join("\n"));
    let part = facts.verdicts().part_in_hand(flags.part);
    let on_page = rows::of(puzzle, &page, part);
    let rows = judge::rows::rows(&on_page, &facts, part);
    if flags.json {
        return Ok(rows.iter().try_for_each(|row| serde_json::to_string(row).map(say))?);
    }
    let cells = |row: &Row<'_>| {
        let block = row.on_page.and_then(|row| row.block);
        let unused = row.unused_answer().map(|answer| format!("{answer}, not in use"));
        vec![
            if row.is_used { "[x]" } else { "[ ]" }.to_owned(),
            block.map(|block| block.to_string()).unwrap_or_default(),
            brief(&row.preview()),
            row.size(),
            unused.unwrap_or(row.answer.unwrap_or_default().to_owned()),
        ]
    };
    let heads =
        ["Used", "Block", &format!("Example for part {part}"), "", "Answer"].map(str::to_owned);
    say(table(&[heads.to_vec()].into_iter().chain(rows.iter().map(cells)).collect::<Vec<_>>(), 5));
    Ok(())
}

fn save(puzzle: Puzzle, day: &Day, block: u32, number: Option<u32>) -> Result<()> {
    let page = page(puzzle)?;
    let of_part = |part: u8| rows::of(puzzle, &page, part).into_iter().map(move |row| (part, row));
    let mut blocks: Vec<(u8, OnPage)> = of_part(1).chain(of_part(2)).collect();
    blocks.retain(|(_, row)| row.block.is_some());
    let no_block = || {
        let count = blocks.iter().filter_map(|(_, row)| row.block).max().unwrap_or(0);
        usage(format_args!(
            "the page has {count} blocks. `cargo aoc example {}` lists what it offers",
            puzzle.flags()
        ))
    };
    let (part, row) =
        blocks.iter().find(|(_, row)| row.block == Some(block)).cloned().ok_or_else(no_block)?;

    let file = examples::path(&day.name, number.unwrap_or(1));
    let old = text::read_if_there(&file)?;
    let known = [1, 2].map(|part| rows::known(puzzle, &page, part).unwrap_or_default()).concat();
    let is_spare =
        blocks.iter().any(|(_, row)| row.holds(&old)) && !known.iter().any(|row| row.holds(&old));
    ensure!(
        old.trim().is_empty() || row.holds(&old) || is_spare,
        "{} holds a known example, or text of your own. Delete it first, or pick another number with --as",
        shown(&file)
    );
    let preview = preview(&row.text);
    Change::Guess { file: file.clone(), row }.apply(&day.name, part)?;
    let (name, advice) = (shown(&file), expectation(&file, part)?);
    note(format_args!("{puzzle}: saved block {block} as {name}:\n{preview}{advice}."));
    Ok(())
}
