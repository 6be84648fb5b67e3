//! Draws the last frame as a PNG.

use anyhow::Result;

use crate::canvas::Canvas;
use crate::film::Film;
use crate::meter::{Meter, Progress};

const LONGEST_SIDE: usize = 4096;

impl Film<'_> {
    pub fn png(&self, progress: Progress<'_>) -> Result<Vec<u8>> {
        let view = if self.views.is_empty() { self.bounds } else { self.end.animation.bounds() };
        let canvas = Canvas::new(view, LONGEST_SIDE);
        let task = format!("{}: drawing the PNG", self.end.title);
        let mut meter = Meter::start(task, Some(canvas.camera.height as u64), progress);
        let pixels = canvas.enlarge(&canvas.colours(&*self.end.animation, &mut meter)?);

        let ((width, height), mut file) = (canvas.size(), Vec::new());
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        writer.finish()?;
        Ok(file)
    }
}
