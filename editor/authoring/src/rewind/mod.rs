//! Plays a recording again: to any moment, in an edited scene, or as a scenario.

mod fit;
mod glimpse;
mod replay;
mod rows;
mod stretch;

pub use fit::{Parting, first_parting};
pub use glimpse::{Glimpse, Part};
pub use replay::{Replay, RewindError};
pub use rows::{Bar, Lane, Pip, PipKind, Row, rows};
pub use stretch::{Run, Stretch, Track, record};
