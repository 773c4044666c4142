//! Plays a recording again: to any moment, in an edited scene, or as a scenario.

mod fit;
mod last_play;
mod replay;
mod replay_frame;
mod rows;
mod stretch;

pub use fit::{Parting, first_parting};
pub use last_play::{Attempts, RecordedAttempt, last_attempts, last_play, last_written};
pub use replay::{Replay, RewindError};
pub use replay_frame::{Part, ReplayFrame};
pub use rows::{Bar, Lane, Pip, PipKind, Row, rows};
pub use stretch::{Run, Stretch, Track, record};
