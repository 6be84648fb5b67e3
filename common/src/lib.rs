//! What every day shares: coordinates, grids, parsing, and errors that point at the input.

mod bounds;
mod cast;
mod error;
mod frame;
mod grid;
#[cfg(feature = "simd-levels")]
mod levels;
pub mod parse;
mod point;
mod setting;
#[doc(hidden)]
pub mod thorough;
pub mod view;

pub use bounds::Bounds;
pub use cast::cast;
pub use error::Error;
pub use frame::{Picture, frame, frame_points, frame_with, send_frames_to};
pub use grid::Grid;
#[cfg(feature = "simd-levels")]
pub use levels::simd_levels;
pub use point::Point;
pub use setting::{setting, with_settings};
