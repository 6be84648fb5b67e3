//! Fits a rectangle of cells to a rectangle of pixels.

use std::ops::Range;

use common::view::{Animation, Tile};
use common::{Bounds, Point};

/// Caps the cost of a pixel that covers many cells.
const MOST_SAMPLES_A_SIDE: u64 = 6;

pub struct Camera {
    bounds: Bounds,
    pub width: usize,
    pub height: usize,
}

impl Camera {
    /// The largest view within `width` × `height`. It enlarges by whole numbers only, and by no
    /// more than `most_zoom`, so that cells stay crisp.
    pub fn fit(bounds: Bounds, width: usize, height: usize, most_zoom: usize) -> Self {
        let (across, down) = (bounds.width() as f64, bounds.height() as f64);
        let scale = (width as f64 / across).min(height as f64 / down);
        let scale = if scale < 1.0 { scale } else { scale.floor().min(most_zoom as f64) };
        let pixels = |cells: f64| ((cells * scale).round() as usize).max(1);
        Self { bounds, width: pixels(across), height: pixels(down) }
    }

    /// The tile at the middle of a pixel.
    pub fn tile(&self, animation: &dyn Animation, x: usize, y: usize) -> Tile {
        let middle = |cells: Range<u64>| cells.start.midpoint(cells.end - 1);
        let (across, down) = self.cells(x, y);
        self.tile_at(animation, middle(across), middle(down))
    }

    /// The mean colour of a pixel's cells. Bright ones weigh more, or thin lines and sparse dots
    /// would drown in the background.
    pub fn blend(&self, animation: &dyn Animation, x: usize, y: usize) -> [u8; 3] {
        let samples = |cells: Range<u64>| {
            cells.clone().step_by((cells.end - cells.start).div_ceil(MOST_SAMPLES_A_SIDE) as usize)
        };
        let (across, down) = self.cells(x, y);
        let (mut sum, mut weights) = ([0_u32; 3], 0);
        for y in samples(down) {
            for x in samples(across.clone()) {
                let colour = self.tile_at(animation, x, y).colour;
                let weight = 32 + colour.map(u32::from).iter().sum::<u32>();
                sum = [0, 1, 2].map(|i| sum[i] + weight * u32::from(colour[i]));
                weights += weight;
            }
        }
        sum.map(|channel| (channel / weights) as u8)
    }

    fn tile_at(&self, animation: &dyn Animation, x: u64, y: u64) -> Tile {
        animation.tile(self.bounds.min + Point::new(x as i64, y as i64))
    }

    /// The columns and rows under a pixel, counted from the top left. Neither is empty.
    fn cells(&self, x: usize, y: usize) -> (Range<u64>, Range<u64>) {
        let under = |pixel: usize, pixels: usize, cells: u64| {
            let edge = |pixel: usize| (pixel as u128 * u128::from(cells) / pixels as u128) as u64;
            edge(pixel)..edge(pixel + 1).max(edge(pixel) + 1)
        };
        (under(x, self.width, self.bounds.width()), under(y, self.height, self.bounds.height()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(across: i64, down: i64) -> Camera {
        Camera::fit(Bounds { min: Point::new(1, 1), max: Point::new(across, down) }, 80, 46, 99)
    }

    #[test]
    fn any_grid_fits_and_keeps_its_shape() {
        let sizes = [fit(10, 10), fit(1, 1), fit(400, 100), fit(1, 70_000)]
            .map(|camera| (camera.width, camera.height));
        assert_eq!(sizes, [(40, 40), (46, 46), (80, 20), (1, 46)]);
    }

    #[test]
    fn pixels_cover_every_cell() {
        assert_eq!(fit(10, 10).cells(39, 3), (9..10, 0..1));
        assert_eq!(fit(400, 100).cells(79, 0), (395..400, 0..5));
    }
}
