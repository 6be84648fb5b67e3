//! Picks the cells that the player shows, as the user zooms and pans.

use common::{Bounds, Point};

pub struct Lens {
    whole: Bounds,
    /// The window's size, across and down.
    pub pixels: [usize; 2],
    /// The most pixels to a cell.
    closest: f64,
    /// The pixels to a cell, or `None` to show the whole map. It is a power of two, so that zooming
    /// stops at one pixel to a cell on its way.
    scale: Option<f64>,
    centre: Point,
}

impl Lens {
    pub fn new(whole: Bounds, closest: f64) -> Self {
        Self { whole, pixels: [1, 1], closest, scale: None, centre: middle(whole) }
    }

    /// The picture may have shrunk. The view then shows all of it again.
    pub fn follow(&mut self, whole: Bounds) {
        if whole != self.whole {
            *self = Self { pixels: self.pixels, ..Self::new(whole, self.closest) };
        }
    }

    /// Zooms in or out about the middle of the view.
    pub fn zoom(&mut self, doublings: f64) {
        let [across, down] = self.pixels.map(|pixels| pixels as f64);
        let fit = (across / self.whole.width() as f64).min(down / self.whole.height() as f64);
        let power = self.scale.unwrap_or(fit).log2().round() + doublings;
        let scale = power.exp2().min(self.closest);
        // The power nearest to the whole's own scale stands for the whole.
        self.scale = (scale > fit && power > fit.log2().round()).then_some(scale);
    }

    /// Moves by a quarter of the view.
    pub fn pan(&mut self, towards: Point) {
        let view = self.view();
        let stride = |cells: u64| cells.div_ceil(4) as i64;
        let step = Point::new(towards.x * stride(view.width()), towards.y * stride(view.height()));
        self.centre = middle(view) + step;
        // The view stops at an edge, and so must its centre.
        self.centre = middle(self.view());
    }

    pub fn view(&self) -> Bounds {
        let Some(scale) = self.scale else { return self.whole };
        let span = |pixels: usize, centre: i64, min: i64, max: i64| {
            let reach = ((pixels as f64 / scale) as i64 - 1).min(max.saturating_sub(min)).max(0);
            let first = (centre - reach / 2).min(max - reach).max(min);
            (first, first + reach)
        };
        let Bounds { min, max } = self.whole;
        let (left, right) = span(self.pixels[0], self.centre.x, min.x, max.x);
        let (top, bottom) = span(self.pixels[1], self.centre.y, min.y, max.y);
        Bounds { min: Point::new(left, top), max: Point::new(right, bottom) }
    }
}

fn middle(Bounds { min, max }: Bounds) -> Point {
    min + Point::new((max.x.abs_diff(min.x) / 2) as i64, (max.y.abs_diff(min.y) / 2) as i64)
}
