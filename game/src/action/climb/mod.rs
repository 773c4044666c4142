//! The moves that take hold of something: a catch, a hang and a ladder.

mod catch;
mod grip;
mod hang;
mod ladder;
mod run_up;

pub use catch::Catch;
pub use hang::Hang;
pub use ladder::LadderClimb;
