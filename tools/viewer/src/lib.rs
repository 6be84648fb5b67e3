//! Draws an [`Animation`]: in the terminal, as plain text, or as a GIF or PNG.
//!
//! This crate is internal. The harness uses it when built with its `show` feature.

mod camera;
mod export;
mod gif;
mod playback;
mod player;
mod screen;

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use base::Failure;
use base::options::Options;
use base::output::note;
use common::Point;
use common::view::Animation;

use playback::{Playback, Rehearsal};

/// Starts the animation afresh.
type Start<'a> = &'a dyn Fn() -> Result<Box<dyn Animation>, Failure>;

pub fn show(title: &str, start: Start<'_>, options: &Options) -> Result<(), Failure> {
    if options.gif.is_some() || options.png.is_some() {
        return export::export(title, start, options);
    }
    let rehearsal = Rehearsal::play(title, start, options.step)?;
    if options.step.is_none() && io::stdout().is_terminal() {
        return player::play(Playback::new(title, start()?), &rehearsal);
    }
    match print_text(&*rehearsal.end.animation) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::error(format_args!("cannot write to standard output: {error}")))
        }
        _ => {
            note(rehearsal.end.summary());
            Ok(())
        }
    }
}

/// The frame in the puzzle's own characters, one to a cell.
fn print_text(animation: &dyn Animation) -> io::Result<()> {
    let (bounds, mut output) = (animation.bounds(), BufWriter::new(io::stdout().lock()));
    for y in bounds.min.y..=bounds.max.y {
        for x in bounds.min.x..=bounds.max.x {
            write!(output, "{}", animation.tile(Point::new(x, y)).symbol)?;
        }
        writeln!(output)?;
    }
    output.flush()
}
