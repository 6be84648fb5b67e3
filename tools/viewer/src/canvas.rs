//! Turns a frame into the pixels of a picture.

use anyhow::Result;
use common::Bounds;
use common::view::Animation;

use crate::camera::Camera;
use crate::meter::Meter;

/// Small grids are enlarged until their longer side has this many pixels.
const LEAST_SIDE: usize = 400;

/// A camera that takes at most one pixel for each cell, and a zoom to apply afterwards.
pub struct Canvas {
    pub camera: Camera,
    zoom: usize,
}

impl Canvas {
    pub fn new(bounds: Bounds, longest_side: usize) -> Self {
        let camera = Camera::fit(bounds, longest_side, longest_side, 1);
        Self { zoom: LEAST_SIDE.div_ceil(camera.width.max(camera.height)), camera }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.camera.width * self.zoom, self.camera.height * self.zoom)
    }

    /// A frame before zooming, in reading order. Each row counts once on the meter.
    pub fn colours(&self, animation: &dyn Animation, meter: &mut Meter) -> Result<Vec<[u8; 3]>> {
        let mut colours = Vec::new();
        for y in 0..self.camera.height {
            colours
                .extend((0..self.camera.width).map(|x| self.camera.tile(animation, x, y).colour));
            meter.add(1)?;
        }
        Ok(colours)
    }

    /// A smaller view, enlarged to fill the whole canvas as far as its shape allows.
    pub fn close_up(&self, animation: &dyn Animation, view: Bounds) -> Vec<[u8; 3]> {
        let (width, height) = self.size();
        let camera = Camera::fit(view, width, height, usize::MAX);
        let (left, top) = ((width - camera.width) / 2, (height - camera.height) / 2);
        let mut pixels = vec![[0; 3]; width * height];
        for y in 0..camera.height {
            for x in 0..camera.width {
                pixels[(top + y) * width + left + x] = camera.tile(animation, x, y).colour;
            }
        }
        pixels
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
