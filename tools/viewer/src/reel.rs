//! Keeps the frames that a solver draws, in a fixed amount of memory.

use std::fmt::Write;

use common::{Bounds, Picture, Point};

use crate::patch::Patch;

/// When the frames pass this size, every second one is dropped, and from then on half as many are kept.
const MOST_BYTES: usize = 32 << 20;

pub(crate) struct Frame {
    pub number: u64,
    /// An empty set of points has none.
    pub bounds: Option<Bounds>,
    /// Whether each line of the text lists a row's `y` and then the `x` of each point in it.
    pub is_points: bool,
    pub patch: Patch,
}

#[derive(Default)]
pub struct Reel {
    /// An even sample of the frames.
    pub(crate) frames: Vec<Frame>,
    /// The text of the last of those.
    text: String,
    /// The latest frame, unless it is in the sample.
    latest: Option<Picture>,
    count: u64,
    bytes: usize,
    halvings: u32,
}

impl Reel {
    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn push(&mut self, picture: Picture) {
        if self.bytes > MOST_BYTES && self.frames.len() > 2 {
            self.halve();
        }
        self.latest = Some(picture);
        self.count += 1;
        if (self.count - 1).trailing_zeros() >= self.halvings {
            self.keep_latest();
        }
    }

    pub(crate) fn keep_latest(&mut self) {
        let (bounds, is_points, text) = match self.latest.take() {
            Some(Picture::Text(text)) => {
                let width = text.lines().map(|row| row.chars().count()).max().unwrap_or(0);
                let max =
                    Point::at(width.saturating_sub(1), text.lines().count().saturating_sub(1));
                (Some(Bounds { min: Point::ZERO, max }), false, text)
            }
            Some(Picture::Points(points)) => {
                (Bounds::around(points.iter().copied()), true, listed(points))
            }
            None => return,
        };
        self.keep(
            Frame { number: self.count - 1, bounds, is_points, patch: Patch::default() },
            text,
        );
    }

    fn keep(&mut self, frame: Frame, text: String) {
        let patch = Patch::between(&self.text, &text);
        // A frame also costs spare room in this list, the allocator's own notes, and a view.
        self.bytes += patch.bytes() + 4 * size_of::<Frame>();
        self.frames.push(Frame { patch, ..frame });
        self.text = text;
    }

    fn halve(&mut self) {
        (self.halvings, self.bytes) = (self.halvings + 1, 0);
        self.text.clear();
        let mut text = String::new();
        for frame in std::mem::take(&mut self.frames) {
            text = frame.patch.apply(&text);
            if frame.number.trailing_zeros() >= self.halvings {
                self.keep(frame, text.clone());
            }
        }
    }
}

/// Points may lie too far apart to draw as text, so they are listed.
fn listed(mut points: Vec<Point>) -> String {
    points.sort_unstable_by_key(|at| at.reading_order());
    let mut text = String::new();
    for row in points.chunk_by(|one, other| one.y == other.y) {
        for number in [row[0].y].into_iter().chain(row.iter().map(|at| at.x)) {
            let _ = write!(text, "{number} ");
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_frames_are_sampled_evenly_and_the_last_is_kept() {
        let mut reel = Reel::default();
        for number in 0..1_000_004 {
            reel.push(Picture::Text(number.to_string()));
            assert!(reel.bytes < MOST_BYTES + 1000);
        }
        reel.keep_latest();
        let mut text = String::new();
        for (index, frame) in reel.frames.iter().enumerate() {
            text = frame.patch.apply(&text);
            assert_eq!(text, (index << reel.halvings).min(1_000_003).to_string());
        }
        assert!(text == "1000003" && reel.halvings > 0 && reel.frames.len() > 10_000);
    }

    #[test]
    fn large_frames_that_differ_little_are_all_kept() {
        let (mut reel, mut map) = (Reel::default(), (".".repeat(500) + "\n").repeat(1500));
        for row in 0..200 {
            map.replace_range(501 * row..501 * row + 300, &"~".repeat(300));
            reel.push(Picture::Text(map.clone()));
        }
        assert!(reel.frames.len() == 200 && reel.bytes < 1 << 20);
    }
}
