//! Moves a kinematic capsule by collide-and-slide. Nothing else moves a character.

mod body;
mod escape;
mod fall;
mod ground;
mod jump;
mod neighbours;
mod settings;
mod walk;

pub use body::{Body, Drive, Surroundings};
pub use neighbours::Neighbour;
pub use settings::Motor;

/// The gap that the capsule keeps from solids, so that its next sweep starts clear of them.
const SKIN: f32 = 0.01;
