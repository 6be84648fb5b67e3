//! Posts an answer once, and does what follows from a star. `submit` and the board both end here.

use anyhow::{Context, Result, bail, ensure};
use cli::PostOrder;
use judge::{Digests, Posted};
use output::{note, say, span, warn};
use store::calendar::{Puzzle, now};
use store::verdicts::{Verdict, Verdicts};
use store::{answers, files, inputs, workspace};

use crate::client::Client;
use crate::page::Page;
use crate::settle::settle;
use crate::{account, download, guessing, kept, render, verdict};

/// How an answer turned out to be right.
#[derive(Clone, Copy, PartialEq)]
enum Star {
    Won,
    /// The user won it in the browser, as the page that has just been fetched shows.
    WonElsewhere,
    Known,
}

/// Carries out the board's order.
pub fn post(order: &PostOrder) -> Result<()> {
    let puzzle = Puzzle::new(order.year, order.day)?;
    let mut posted = Posted::NotSent;
    let outcome = send(order, &mut posted);
    say(serde_json::to_string(&posted)?);
    outcome.context(puzzle)
}

/// Fails unless the answer is right, or the judge is to look again. `posted` is kept up to date with how far it got.
pub fn send(order: &PostOrder, posted: &mut Posted) -> Result<()> {
    let (puzzle, part) = (Puzzle::new(order.year, order.day)?, order.part);
    let print = |text: &str| render::show(text, order.window);
    let is_won = Verdicts::load(puzzle)?.accepted(part).is_some();
    if !order.is_typed && !is_won && Digests::load(puzzle)?.is_none() {
        // The user has pasted the input by hand, and the judge must first see whether it is whole.
        let why = "nothing was sent, as your input could not be compared with the site's";
        download::fetch(&Client::logged_in()?, puzzle).context(why)?.1.save(puzzle)?;
        *posted = Posted::InputFetched;
        return Ok(());
    }
    let Some(answer) = &order.answer else {
        // The last star has no answer: any will do, once all the others are won.
        try_once(puzzle, part, None, posted)
            .context("the last star, which needs all the others, was not won")?;
        print(&format!("You have the last star of {puzzle}, and every other star of the year."));
        return Ok(());
    };
    let star = try_once(puzzle, part, Some(answer), posted)?;
    print(&format!("{answer} is the right answer for {puzzle}, part {part}."));

    // The exit status tells the verdict, whatever fails from here on.
    let go_on = |step: Result<()>| step.context(puzzle).unwrap_or_else(warn);
    go_on(answers::record_accepted(&inputs::own_place(puzzle), part, answer, order.is_typed));
    let advice = || format!("`cargo aoc read -p 2 {}` tries part 2 again", puzzle.flags());
    let opens_part2 = part == 1 && star != Star::Known;
    let page = opens_part2.then(|| show_part2(puzzle, star, order.window).with_context(advice));
    go_on(settle(puzzle, part, kept::load(puzzle).as_ref(), order.source));
    go_on(page.map_or(Ok(()), |page| guessing::follow_text(puzzle, &page?, true)));
    Ok(())
}

pub fn ensure_no_wait(verdicts: &Verdicts, answer: &str) -> Result<()> {
    let left = verdicts.wait_until.saturating_sub(now());
    ensure!(
        left == 0,
        "{answer} was not sent: the site asked you to wait, and {} is left. --wait sits that out",
        span(left)
    );
    Ok(())
}

fn try_once(puzzle: Puzzle, part: u8, answer: Option<&str>, posted: &mut Posted) -> Result<Star> {
    // Another post may have got its verdict since the judge looked, but none can while we hold this.
    let _turn = files::lock(&workspace::file(puzzle, ".submit.lock"))?;
    let verdicts = Verdicts::load(puzzle)?;
    let objection = answer.and_then(|answer| verdicts.objection(part, answer));
    let answer = answer.unwrap_or("0");
    if let Some(objection) = objection {
        bail!("{answer} was not sent: {objection}");
    } else if verdicts.accepted(part).is_some() {
        *posted = Posted::Verdict(Verdict::Right);
        return Ok(Star::Known);
    }
    ensure_no_wait(&verdicts, answer)
        .inspect_err(|_| *posted = Posted::Verdict(Verdict::TooSoon))?;
    let client = Client::logged_in()?;
    account::ensure_same(&client, puzzle)?;
    Verdicts::rehearse(puzzle, part, answer)
        .with_context(|| format!("{answer} was not sent, as its verdict could not be stored"))?;

    *posted = Posted::NoVerdict;
    let page = client
        .post_answer(puzzle, part, answer)
        .with_context(|| format!("{answer} got no verdict"))?;
    let unknown =
        || format!("the site's reply is not recognised, so it is no verdict: {}", page.excerpt());
    let (verdict, wait) = verdict::read(&page.message()).with_context(unknown)?;
    *posted = Posted::Verdict(verdict);
    let wait_until = if wait > 0 { now() + wait } else { 0 };
    Verdicts::add(puzzle, part, answer, verdict, wait_until).context(puzzle).unwrap_or_else(warn);

    let what = match verdict {
        Verdict::Right => return Ok(Star::Won),
        Verdict::WrongLevel => return compare_with_page(&client, puzzle, part, answer, posted),
        Verdict::TooSoon => "was not judged: you answered too recently",
        Verdict::Wrong => "is not the right answer",
        Verdict::TooHigh => "is not the right answer: it is too high",
        Verdict::TooLow => "is not the right answer: it is too low",
    };
    let wait =
        if wait > 0 { format!(". Wait {} before the next try", span(wait)) } else { String::new() };
    let whose = if page.message().contains("someone else") {
        ". It is someone else's answer, so check that the input is your own"
    } else {
        ""
    };
    bail!("{answer} {what}{whose}{wait}")
}

/// The part may have been solved in the browser, and then the page has its answer.
fn compare_with_page(
    client: &Client,
    puzzle: Puzzle,
    part: u8,
    answer: &str,
    posted: &mut Posted,
) -> Result<Star> {
    let unjudged =
        || format!("{answer} was not judged: part {part} is already solved, or not open yet");
    let page = kept::fetch_logged_in(client, puzzle).with_context(unjudged)?;
    let (_, accepted) =
        page.accepted().into_iter().find(|&(own, _)| own == part).with_context(unjudged)?;
    *posted = Posted::Verdict(if accepted == answer { Verdict::Right } else { Verdict::Wrong });
    ensure!(
        accepted == answer,
        "{answer} is not the right answer: part {part} was solved with {accepted}"
    );
    Ok(Star::WonElsewhere)
}

fn show_part2(puzzle: Puzzle, star: Star, window: Option<cli::Window>) -> Result<Page> {
    let page = match kept::load(puzzle) {
        Some(page) if star == Star::WonElsewhere => page,
        _ => kept::fetch_logged_in(&Client::logged_in()?, puzzle)?,
    };
    ensure!(page.articles().len() > 1, "the site's page has no part 2");
    note("");
    render::print(&page, Some(2), window)?;
    if !puzzle.has_part2() {
        note(format_args!(
            "\n{puzzle}: once all the other stars are won, submit again to claim the last"
        ));
    }
    Ok(page)
}
