//! Enemies: what they notice, and what they do about it.

mod brain;
mod engagement;
mod senses;
mod settings;

pub(crate) use brain::{Brain, Situation};
pub(crate) use senses::Target;
pub use settings::{AtRest, Enemy};
