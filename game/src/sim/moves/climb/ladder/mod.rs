//! Up and down a collider that has a Ladder script.

mod exits;
mod limbs;
mod run;
mod settings;
mod start;
mod way;

pub use settings::LadderClimb;
