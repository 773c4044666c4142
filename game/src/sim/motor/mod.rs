//! Moves a kinematic capsule among solids and other bodies. Nothing else moves a character.

mod body;
mod contacts;
mod escape;
mod fall;
mod ground;
mod jump;
mod mode;
mod others;
mod riding;
mod settings;
mod surroundings;
#[cfg(test)]
mod tests;
mod walk;

pub use body::{Body, Drive};
pub use mode::Mode;
pub use settings::Motor;
pub use surroundings::Surroundings;
