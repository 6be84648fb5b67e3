//! The frames that a solver has given to `common::frame`, as an animation.

use std::cell::OnceCell;
use std::rc::Rc;

use common::view::{Animation, Tile};
use common::{Bounds, Error, Point};

/// When the frames pass this size, every second one is dropped, and from then on half as many are kept.
const MOST_BYTES: usize = 32 << 20;

struct Frame {
    number: u64,
    text: String,
}

#[derive(Default)]
pub struct Reel {
    /// An even sample of the frames, and then always the latest.
    frames: Vec<Frame>,
    bytes: usize,
    halvings: u32,
}

impl Reel {
    pub fn count(&self) -> u64 {
        self.frames.last().map_or(0, |last| last.number + 1)
    }

    pub fn push(&mut self, text: String) {
        let number = self.count();
        let size = |frame: &Frame| frame.text.capacity() + 2 * size_of::<Frame>();
        if self.bytes > MOST_BYTES && self.frames.len() > 2 {
            self.halvings += 1;
            self.frames.retain(|frame| frame.number.trailing_zeros() >= self.halvings);
            self.bytes = self.frames.iter().map(size).sum();
        } else if let Some(last) =
            self.frames.pop_if(|last| last.number.trailing_zeros() < self.halvings)
        {
            self.bytes -= size(&last);
        }
        let frame = Frame { number, text };
        self.bytes += size(&frame);
        self.frames.push(frame);
    }

    /// There must be at least one frame.
    pub fn animation(self: &Rc<Self>) -> Box<dyn Animation> {
        Box::new(Projector { reel: Rc::clone(self), index: 0, rows: OnceCell::new() })
    }

    /// For each step, the rectangle around that frame and all later ones. So the view holds still
    /// while a picture grows, and closes in when it shrinks.
    pub fn views(&self) -> Vec<Bounds> {
        let mut views: Vec<Bounds> = self.frames.iter().map(Frame::bounds).collect();
        (1..views.len())
            .rev()
            .for_each(|step| views[step - 1] = views[step - 1].union(views[step]));
        views
    }
}

impl Frame {
    fn bounds(&self) -> Bounds {
        let width = self.text.lines().map(|row| row.chars().count()).max().unwrap_or(0);
        let last = |cells: usize| cells.saturating_sub(1);
        Bounds { min: Point::ZERO, max: Point::at(last(width), last(self.text.lines().count())) }
    }
}

struct Projector {
    reel: Rc<Reel>,
    index: usize,
    /// The current frame is split into cells only if it is drawn.
    rows: OnceCell<Vec<Vec<char>>>,
}

impl Animation for Projector {
    fn step(&mut self) -> Result<bool, Error> {
        let has_more = self.index + 1 < self.reel.frames.len();
        if has_more {
            (self.index, self.rows) = (self.index + 1, OnceCell::new());
        }
        Ok(has_more)
    }

    fn count(&self) -> (u64, &'static str) {
        (self.reel.frames[self.index].number, "frame")
    }

    fn bounds(&self) -> Bounds {
        self.reel.frames[self.index].bounds()
    }

    fn tile(&self, at: Point) -> Tile {
        let lines = || self.reel.frames[self.index].text.lines();
        let rows = self.rows.get_or_init(|| lines().map(|row| row.chars().collect()).collect());
        let cell = || rows.get(usize::try_from(at.y).ok()?)?.get(usize::try_from(at.x).ok()?);
        look(cell().copied().unwrap_or(' '))
    }
}

/// A character has the same colour in every frame and every run.
fn look(symbol: char) -> Tile {
    match symbol {
        ' ' => return Tile::new(symbol, 0x05060c),
        '.' => return Tile::new(symbol, 0x14182a),
        '#' => return Tile::new(symbol, 0xe8e8e8),
        _ => {}
    }
    // Each character is a golden angle round the colour wheel from the one before. Those that come
    // close to each other again mostly differ in shade.
    let hue = (f64::from(u32::from(symbol)) * 0.381_966).fract() * 6.0;
    let (darkest, brightest) =
        [(0.0, 255.0), (130.0, 255.0), (0.0, 170.0), (80.0, 205.0)][symbol as usize % 4];
    let channel = |peak: f64| {
        let distance = ((hue - peak + 9.0) % 6.0 - 3.0).abs();
        (darkest + (brightest - darkest) * (2.0 - distance).clamp(0.0, 1.0)) as u8
    };
    Tile { symbol, colour: [0.0, 2.0, 4.0].map(channel) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_frames_are_sampled_evenly_and_the_last_is_kept() {
        let mut reel = Reel::default();
        for number in 0..1_000_003 {
            reel.push(String::with_capacity(1000) + &number.to_string());
            assert!(reel.bytes < MOST_BYTES + 2000);
        }
        let (last, sample) = reel.frames.split_last().unwrap();
        assert!(last.text == "1000002" && sample.len() > 10_000);
        assert!(
            sample
                .iter()
                .zip(0..)
                .all(|(frame, index)| frame.text == (index << reel.halvings).to_string())
        );
    }

    #[test]
    fn every_ascii_character_has_a_colour_of_its_own() {
        let colours: std::collections::BTreeSet<_> =
            (' '..='~').map(|symbol| look(symbol).colour).collect();
        assert_eq!(colours.len(), 95);
        assert_eq!(
            colours.iter().filter(|colour| colour.iter().all(|&channel| channel < 100)).count(),
            2
        );
    }
}
