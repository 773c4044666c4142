//! Moves a kinematic capsule by collide-and-slide. Nothing else moves a character.

mod body;
mod escape;
mod fall;
mod ground;
mod jump;
mod mode;
mod riding;
mod settings;
mod spacing;
mod surroundings;
#[cfg(test)]
mod tests;
mod walk;

pub use body::{Body, Drive};
pub use mode::Mode;
pub use settings::Motor;
pub use surroundings::Surroundings;
