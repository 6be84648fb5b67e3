//! What Yule's programs print, and how they end. This crate is internal.

mod ending;
mod print;
mod table;

pub use ending::{Faults, Stop, end_with_parent, finish, report, usage};
pub use print::{
    Colour, LiveLine, has_colour, is_obeyed, note, note_in, obeys_escapes, printable, say, say_to,
    warn,
};
pub use table::{span, table, time};
