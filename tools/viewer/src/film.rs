//! Plays an animation once unseen, to learn what drawing it needs to know.

use anyhow::{Result, ensure};
use common::Bounds;
use common::view::Animation;

use crate::meter::{Meter, Progress};
use crate::playback::Playback;

/// Starts the animation afresh.
pub type Start<'a> = &'a dyn Fn() -> Result<Box<dyn Animation>>;

/// A rehearsed animation. Its length sets the pace, and its size lets the view hold still.
pub struct Film<'a> {
    start: Start<'a>,
    pub(crate) end: Playback,
    /// The rectangle around every frame.
    pub(crate) bounds: Bounds,
    /// What to show at each step, if the view is to follow the picture.
    pub views: Vec<Bounds>,
}

impl<'a> Film<'a> {
    /// Plays to `last_step`, or else to the end.
    pub fn rehearse(
        title: &str,
        start: Start<'a>,
        last_step: Option<u64>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let mut end = Playback::new(title, start()?);
        let mut bounds = end.animation.bounds();
        let expected = end.animation.expected_steps().into_iter().chain(last_step).min();
        let mut meter = Meter::start(format!("{title}: measuring"), expected, progress);
        while !end.is_over() && Some(end.steps) != last_step {
            meter.add(1)?;
            end.step();
            bounds = bounds.union(end.animation.bounds());
        }
        if let Some(step) = last_step {
            ensure!(
                !end.is_over(),
                "{title} ends after step {}, so it has no step {step}. Steps count from 0",
                end.steps
            );
        }
        Ok(Self { start, end, bounds, views: Vec::new() })
    }

    /// The last step and its count, or the reason why there is no answer.
    pub fn summary(&self) -> String {
        self.end.summary()
    }

    pub(crate) fn view(&self, step: u64) -> Bounds {
        self.views.get(step as usize).copied().unwrap_or(self.bounds)
    }

    pub(crate) fn rewind(&self) -> Result<Playback> {
        Ok(Playback::new(&self.end.title, (self.start)()?))
    }

    /// Fifteen seconds in all is long enough to follow, and short enough to sit through.
    pub(crate) fn steps_per_second(&self) -> f64 {
        (self.end.steps as f64 / 15.0).max(1.0)
    }
}
