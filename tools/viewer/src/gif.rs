//! Writes an animation as a GIF, a frame at a time.

use std::io::Write;

use gif::{Encoder, Frame, Repeat};

use crate::export::{Canvas, Written};
use crate::playback::{Playback, Progress, Rehearsal};

/// Up to this many steps, each gets a frame. More would be faster than browsers play.
const MOST_FRAMES: u64 = 500;
/// A longer run is sampled, and then fewer frames look as good.
const SAMPLED_FRAMES: u64 = 200;
/// In hundredths of a second, like all delays.
const LAST_DELAY: u16 = 200;

pub fn write(
    file: impl Write,
    canvas: &Canvas,
    mut playback: Playback,
    rehearsal: &Rehearsal,
) -> Written {
    let steps = rehearsal.end.steps;
    let frames = if steps <= MOST_FRAMES { steps } else { SAMPLED_FRAMES };
    let delay =
        (100.0 * steps as f64 / rehearsal.steps_per_second() / frames.max(1) as f64).round() as u16;
    let (width, height) = canvas.size();
    let mut encoder = Encoder::new(file, width as u16, height as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut progress = Progress::new();
    for index in 0..=frames {
        let (animation, delay) = if index < frames {
            while playback.steps < steps * index / frames && !playback.is_over() {
                playback.step();
            }
            (&playback.animation, delay)
        } else {
            (&rehearsal.end.animation, LAST_DELAY)
        };
        // Finding the palette before zooming saves looking up every pixel.
        let colours = canvas.colours(&**animation);
        let small = Frame::from_rgb_speed(
            canvas.camera.width as u16,
            canvas.camera.height as u16,
            colours.as_flattened(),
            10,
        );
        let buffer = canvas.enlarge(&small.buffer).into();
        encoder.write_frame(&Frame {
            width: width as u16,
            height: height as u16,
            delay,
            buffer,
            ..small
        })?;
        progress.show(|| format!("{}: frame {index} of {frames}", playback.title));
    }
    encoder.into_inner()?;
    Ok(())
}
