//! Plays a reel as an animation.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use common::view::{Animation, Tile};
use common::{Bounds, Error, Point};

use crate::palette::look;
use crate::reel::{Frame, Reel};

/// A finished reel, with at least one frame.
#[derive(Clone)]
pub struct Projector {
    frames: Rc<[Frame]>,
    /// Where a frame with no points lies. It is the corner of one that has some.
    nowhere: Bounds,
    index: usize,
    text: String,
    /// The current frame is split into cells only if it is drawn.
    cells: OnceCell<Cells>,
}

#[derive(Clone)]
enum Cells {
    Rows(Vec<Vec<char>>),
    /// The `x` of each point, in order, by its `y`.
    Points(BTreeMap<i64, Vec<i64>>),
}

impl Projector {
    pub fn new(mut reel: Reel) -> Self {
        reel.keep_latest();
        let corner =
            reel.frames.iter().find_map(|frame| frame.bounds).map_or(Point::ZERO, |some| some.min);
        let text = reel.frames[0].patch.apply("");
        Self {
            frames: reel.frames.into(),
            nowhere: corner.into(),
            index: 0,
            text,
            cells: OnceCell::new(),
        }
    }

    /// What to show at each step. The view holds that frame and all later ones, so it keeps still while
    /// a picture grows. It closes in only when half of it has become empty for good.
    pub fn views(&self) -> Vec<Bounds> {
        let mut needed: Vec<Option<Bounds>> =
            self.frames.iter().map(|frame| frame.bounds).collect();
        for step in (1..needed.len()).rev() {
            needed[step - 1] =
                needed[step - 1].into_iter().chain(needed[step]).reduce(Bounds::union);
        }
        let area = |bounds: Bounds| u128::from(bounds.width()) * u128::from(bounds.height());
        let mut view = needed[0].unwrap_or(self.nowhere);
        let next = |needed: Option<Bounds>| {
            view = needed.filter(|&needed| 2 * area(needed) <= area(view)).unwrap_or(view);
            view
        };
        needed.into_iter().map(next).collect()
    }

    fn split(&self) -> Cells {
        if !self.frames[self.index].is_points {
            return Cells::Rows(self.text.lines().map(|row| row.chars().collect()).collect());
        }
        let row = |line: &str| {
            let mut numbers = line.split(' ').filter_map(|number| number.parse().ok());
            Some((numbers.next()?, numbers.collect()))
        };
        Cells::Points(self.text.lines().filter_map(row).collect())
    }
}

impl Animation for Projector {
    fn step(&mut self) -> Result<bool, Error> {
        let Some(next) = self.frames.get(self.index + 1) else { return Ok(false) };
        (self.index, self.text, self.cells) =
            (self.index + 1, next.patch.apply(&self.text), OnceCell::new());
        Ok(true)
    }

    fn count(&self) -> (u64, &'static str) {
        (self.frames[self.index].number, "frame")
    }

    fn bounds(&self) -> Bounds {
        self.frames[self.index].bounds.unwrap_or(self.nowhere)
    }

    fn tile(&self, at: Point) -> Tile {
        look(match self.cells.get_or_init(|| self.split()) {
            Cells::Rows(rows) => {
                let cell =
                    || rows.get(usize::try_from(at.y).ok()?)?.get(usize::try_from(at.x).ok()?);
                cell().copied().unwrap_or(' ')
            }
            Cells::Points(rows)
                if rows.get(&at.y).is_some_and(|row| row.binary_search(&at.x).is_ok()) =>
            {
                '#'
            }
            Cells::Points(_) => '.',
        })
    }
}
