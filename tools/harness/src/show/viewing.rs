use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, ensure};
use common::view::Part;
use output::{LiveLine, Stop, has_colour, note, obeys_escapes, usage};
use store::files;
use store::workspace::shown;
use viewer::{Film, Start};

use crate::guard::catch_panic;
use crate::{Animate, Day, pick};

/// What shells report for Ctrl-C.
const INTERRUPTED: u8 = 130;

pub fn view(day: &Day, animate: Animate, flags: &cli::Show) -> Result<()> {
    let (part, number) = if flags.part == Some(1) { (Part::One, 1) } else { (Part::Two, 2) };
    let inputs = pick::inputs(day, &flags.source, false)?;
    let input = pick::for_part(&inputs, number)[0];
    for (path, kind) in [(&flags.gif, "gif"), (&flags.png, "png")] {
        path.as_deref().map_or(Ok(()), |path| check_destination(path, kind))?;
    }
    if flags.gif.is_some() && flags.gif == flags.png {
        return Err(usage("--gif and --png name the same file"));
    }
    let title = format!("Day {} - Part {number}", day.puzzle.day);
    let start = || {
        animate(input.as_str(), part).map_err(|error| anyhow!(input.explain(&input.name, &error)))
    };
    let shown = input.with_settings(|| {
        catch_panic(|| draw(&title, &start, flags))
            .map_err(|panic| panic.describe(format_args!("{title} on {}", input.name)))
    });
    input.remark(Some(number));
    shown.map_err(Error::msg)?
}

fn draw(title: &str, start: Start<'_>, flags: &cli::Show) -> Result<()> {
    let film = Film::rehearse(title, start, flags.step, &mut progress())?;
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
    files::rehearse(path)
}

fn save(path: &Path, picture: &[u8]) -> Result<()> {
    files::replace(path, picture)?;
    note(format_args!("wrote {}", shown(path)));
    Ok(())
}
