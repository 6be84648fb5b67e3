//! Draws an animation: in the terminal, as plain text, or as a GIF or PNG.
//!
//! This crate is internal. The harness uses it when built with its `show` feature, and does the
//! saving of files and the printing of messages.

mod camera;
mod canvas;
mod film;
mod gif;
mod lens;
mod meter;
mod palette;
mod patch;
mod playback;
mod player;
mod png;
mod projector;
mod reel;
mod screen;
mod text;

pub use film::{Film, Start};
pub use meter::Progress;
pub use player::Ending;
pub use projector::Projector;
pub use reel::Reel;
