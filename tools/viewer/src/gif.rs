//! Draws the whole animation as a GIF, a frame at a time.

use anyhow::Result;
use gif::{Encoder, Frame, Repeat};

use crate::canvas::Canvas;
use crate::film::Film;
use crate::meter::{Meter, Progress};
use crate::playback::Playback;

const LONGEST_SIDE: usize = 1000;
/// Up to this many steps, each gets a frame. More would be faster than browsers play.
const MOST_FRAMES: u64 = 500;
/// A longer run is sampled, and then fewer frames look as good.
const SAMPLED_FRAMES: u64 = 200;
/// In hundredths of a second, like all delays.
const LAST_DELAY: u16 = 200;

impl Film<'_> {
    pub fn gif(&self, progress: Progress<'_>) -> Result<Vec<u8>> {
        let (canvas, steps) = (Canvas::new(self.bounds, LONGEST_SIDE), self.end.steps);
        let frames = if steps <= MOST_FRAMES { steps } else { SAMPLED_FRAMES };
        let delay = 100.0 * steps as f64 / self.steps_per_second() / frames.max(1) as f64;
        let (columns, rows) = (canvas.camera.width as u16, canvas.camera.height as u16);
        let (width, height) = (canvas.size().0 as u16, canvas.size().1 as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;

        let mut playback = self.rewind()?;
        let task = format!("{}: drawing the GIF", self.end.title);
        let mut meter = Meter::start(task, Some((frames + 1) * u64::from(rows)), progress);
        for index in 0..=frames {
            let (Playback { animation, steps: step, .. }, delay) = if index < frames {
                while playback.steps < steps * index / frames && !playback.is_over() {
                    playback.step();
                    meter.add(0)?;
                }
                (&playback, delay.round() as u16)
            } else {
                (&self.end, LAST_DELAY)
            };
            if self.view(*step) != self.bounds {
                let colours = canvas.close_up(&**animation, self.view(*step));
                let frame = Frame::from_rgb_speed(width, height, colours.as_flattened(), 10);
                encoder.write_frame(&Frame { delay, ..frame })?;
                meter.add(rows.into())?;
                continue;
            }
            // Finding the palette before zooming saves looking up every pixel.
            let colours = canvas.colours(&**animation, &mut meter)?;
            let small = Frame::from_rgb_speed(columns, rows, colours.as_flattened(), 10);
            let buffer = canvas.enlarge(&small.buffer).into();
            encoder.write_frame(&Frame { width, height, delay, buffer, ..small })?;
        }
        Ok(encoder.into_inner()?)
    }
}
