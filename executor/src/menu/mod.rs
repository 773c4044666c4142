//! The pause menu, for the mouse, the keys and a gamepad.

mod model;
mod steering;
#[cfg(test)]
mod tests;
mod view;

pub use model::{Choice, Menu};
pub use steering::Steering;
pub use view::MenuView;
