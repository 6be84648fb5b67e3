//! Saves pictures, whole or not at all.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use base::Failure;
use base::files::{Draft, Readers};
use base::options::Options;
use base::output::note;
use base::workspace::shown;
use common::Bounds;
use common::view::Animation;

use crate::camera::Camera;
use crate::playback::{Playback, Rehearsal};
use crate::{Start, gif};

/// Small grids are enlarged until their longer side has this many pixels.
const LEAST_SIDE: usize = 400;
const LONGEST_GIF_SIDE: usize = 1000;
const LONGEST_PNG_SIDE: usize = 4096;

pub type Written = Result<(), Box<dyn Error>>;

pub fn export(title: &str, start: Start<'_>, options: &Options) -> Result<(), Failure> {
    for (path, kind) in [(&options.gif, "gif"), (&options.png, "png")] {
        path.as_deref().map_or(Ok(()), |path| check_destination(path, kind))?;
    }
    if options.gif == options.png {
        return Err(Failure::usage("--gif and --png name the same file"));
    }
    let rehearsal = Rehearsal::play(title, start, options.step)?;
    if let Some(path) = &options.gif {
        let (playback, canvas) =
            (Playback::new(title, start()?), Canvas::new(rehearsal.bounds, LONGEST_GIF_SIDE));
        save(path, |file| gif::write(file, &canvas, playback, &rehearsal))?;
    }
    if let Some(path) = &options.png {
        let canvas = Canvas::new(rehearsal.bounds, LONGEST_PNG_SIDE);
        save(path, |file| write_png(file, &canvas, &*rehearsal.end.animation))?;
    }
    note(rehearsal.end.summary());
    Ok(())
}

/// Fails before the work is done, and keeps a slip of the hand from replacing, say, an input.
fn check_destination(path: &Path, kind: &str) -> Result<(), Failure> {
    if path.exists()
        && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind))
    {
        return Err(Failure::error(format_args!(
            "{} exists and is not a .{kind} file, so it is left alone",
            shown(path)
        )));
    }
    Draft::new(path, Readers::Usual).map(drop).map_err(Failure::cannot("write", path))
}

fn save(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> Written) -> Result<(), Failure> {
    let attempt = || -> Written {
        // A file with no name is gone even after Ctrl-C.
        let mut spool = BufWriter::new(tempfile::tempfile()?);
        write(&mut spool)?;
        let mut spool = spool.into_inner()?;
        spool.rewind()?;
        let mut draft = Draft::new(path, Readers::Usual)?;
        io::copy(&mut spool, &mut draft.file)?;
        Ok(draft.replace()?)
    };
    attempt()
        .map_err(|error| Failure::error(format_args!("cannot write {}: {error}", shown(path))))?;
    note(format_args!("wrote {}", shown(path)));
    Ok(())
}

fn write_png(file: impl Write, canvas: &Canvas, animation: &dyn Animation) -> Written {
    let (width, height) = canvas.size();
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.enlarge(&canvas.colours(animation)).as_flattened())?;
    Ok(writer.finish()?)
}

/// A camera that takes at most one pixel for each cell, and a zoom to apply afterwards.
pub struct Canvas {
    pub camera: Camera,
    zoom: usize,
}

impl Canvas {
    fn new(bounds: Bounds, longest_side: usize) -> Self {
        let camera = Camera::fit(bounds, longest_side, longest_side, 1);
        Self { zoom: LEAST_SIDE.div_ceil(camera.width.max(camera.height)), camera }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.camera.width * self.zoom, self.camera.height * self.zoom)
    }

    /// A frame before zooming, in reading order.
    pub fn colours(&self, animation: &dyn Animation) -> Vec<[u8; 3]> {
        let row = |y: usize| {
            (0..self.camera.width).map(move |x| self.camera.tile(animation, x, y).colour)
        };
        (0..self.camera.height).flat_map(row).collect()
    }

    pub fn enlarge<T: Copy>(&self, frame: &[T]) -> Vec<T> {
        let mut pixels = Vec::with_capacity(frame.len() * self.zoom * self.zoom);
        for row in frame.chunks(self.camera.width) {
            let start = pixels.len();
            row.iter().for_each(|&pixel| pixels.extend(std::iter::repeat_n(pixel, self.zoom)));
            (1..self.zoom)
                .for_each(|_| pixels.extend_from_within(start..start + row.len() * self.zoom));
        }
        pixels
    }
}
