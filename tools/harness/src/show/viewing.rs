//! Plays or saves what a day draws.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use common::view::{Animation, Part};
use output::{Faults, LiveLine, Stop, has_colour, note, obeys_escapes, usage};
use store::files;
use store::records::{Outcome, Run};
use store::workspace::shown;
use viewer::{Film, Projector, Reel};

use super::frames;
use crate::guard::catch_panic;
use crate::input::Input;
use crate::{Animate, Solution, pick};

/// What shells report for Ctrl-C.
const INTERRUPTED: u8 = 130;

pub fn show(day: &Solution, flags: &cli::Show) -> Result<()> {
    let inputs = pick::inputs(day, &flags.source, false)?;
    for (path, kind) in [(&flags.gif, "gif"), (&flags.png, "png")] {
        path.as_deref().map_or(Ok(()), |path| check_destination(path, kind))?;
    }
    if flags.gif.is_some() && flags.gif == flags.png {
        return Err(usage("--gif and --png name the same file"));
    }
    match day.animate {
        Some(animate) => show_animation(day, animate, &inputs, flags),
        None => show_frames(day, &inputs, flags),
    }
}

fn show_animation(
    day: &Solution,
    animate: Animate,
    inputs: &[Input],
    flags: &cli::Show,
) -> Result<()> {
    let mut numbers = flags.part.map_or(1..=2, |part| part..=part).rev();
    let found = numbers.find_map(|number| Some((number, *pick::for_part(inputs, number).first()?)));
    let (number, input) = found.context("there is nothing to show")?;
    let part = if number == 1 { Part::One } else { Part::Two };
    let title = format!("Day {} - Part {number}", day.puzzle.day);
    let start = || {
        animate(input.as_str(), part).map_err(|error| anyhow!(input.explain(&input.name, &error)))
    };
    let play = || draw(&Film::rehearse(&title, &start, flags.step, &mut progress())?, flags);
    let (shown, _) = input.with_settings(|| {
        catch_panic(play).map_err(|panic| panic.describe(format_args!("{title} on {}", input.name)))
    });
    input.remark(Some(number));
    shown.map_err(Error::msg)?
}

/// Without `-p`, this shows part 2 if that is written and draws something, and else part 1.
fn show_frames(day: &Solution, inputs: &[Input], flags: &cli::Show) -> Result<()> {
    let mut solvers =
        pick::solvers(day, &cli::Solvers { part: flags.part, ..Default::default() })?.concat();
    solvers.sort_by_key(|solver| Reverse(solver.part));
    // These are told last, because the player would hide them.
    let mut failures: Vec<Run> = Vec::new();
    let mut shown: Option<Result<()>> = None;
    for solver in solvers {
        let Some(&input) = pick::for_part(inputs, solver.part).first() else { continue };
        let (reel, run) = frames::record(solver, input, flags.step)?;
        let is_unwritten = run.as_ref().is_some_and(|run| run.outcome == Outcome::Unwritten);
        let is_passed_over =
            reel.count() == 0 || is_unwritten && solver.part == 2 && flags.part.is_none();
        failures.extend(run.filter(|run| run.answer.is_err() && !(is_unwritten && is_passed_over)));
        if !is_passed_over {
            shown = Some(play_reel(&solver.to_string(), reel, flags));
            break;
        }
    }
    let mut faults = Faults::default();
    for Run { answer, outcome, .. } in &failures {
        let why = answer.as_ref().err().map_or("", String::as_str);
        if *outcome == Outcome::Panicked || shown.is_none() {
            faults.report(why)
        } else {
            note(why)
        }
    }
    match shown {
        None if failures.is_empty() => Err(super::nothing_to_draw(day)),
        shown => shown.unwrap_or(Ok(())).and(faults.into_result()),
    }
}

fn play_reel(title: &str, reel: Reel, flags: &cli::Show) -> Result<()> {
    let last = reel.count() - 1;
    if let Some(step) = flags.step.filter(|&step| step > last) {
        bail!("{title} ends after step {last}, so it has no step {step}. Steps count from 0");
    }
    let projector = Projector::new(reel);
    let start = || Ok(Box::new(projector.clone()) as Box<dyn Animation>);
    let mut film = Film::rehearse(title, &start, None, &mut progress())?;
    film.views = projector.views();
    draw(&film, flags)
}

fn draw(film: &Film<'_>, flags: &cli::Show) -> Result<()> {
    if let Some(path) = &flags.gif {
        let gif = film.gif(&mut progress())?;
        save(path, &gif)?;
    }
    if let Some(path) = &flags.png {
        let png = film.png(&mut progress())?;
        save(path, &png)?;
    }
    if flags.gif.is_none() && flags.png.is_none() {
        if flags.step.is_none() && obeys_escapes(&io::stdout()) {
            let ending = film.play(has_colour(&io::stdout()))?;
            note(ending.summary);
            return if ending.interrupted { Err(Stop::Told(INTERRUPTED).into()) } else { Ok(()) };
        }
        match film.text(io::stdout().lock()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot print the frame")?,
        }
    }
    note(film.summary());
    Ok(())
}

/// Rewrites one line on a terminal, and elsewhere adds a line every few seconds.
fn progress() -> impl FnMut(&str) {
    let (mut line, mut noted) = (LiveLine::default(), Instant::now());
    move |text: &str| {
        line.show(text);
        if !obeys_escapes(&io::stderr()) && noted.elapsed() > Duration::from_secs(3) {
            note(text);
            noted = Instant::now();
        }
    }
}

/// Fails before the work is done, and keeps a slip of the hand from replacing, say, an input.
fn check_destination(path: &Path, kind: &str) -> Result<()> {
    let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind));
    ensure!(
        is_picture || !path.exists(),
        "{} exists and is not a .{kind} file, so it is left alone",
        shown(path)
    );
    files::rehearse(path, "")
}

fn save(path: &Path, picture: &[u8]) -> Result<()> {
    files::replace(path, picture)?;
    note(format_args!("wrote {}", shown(path)));
    Ok(())
}
