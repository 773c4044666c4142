//! Enemies: what they notice, and what they do about it.

mod brain;
mod engagement;
mod reasons;
mod senses;
mod settings;

pub(crate) use senses::sees;
pub use settings::{AtRest, Enemy, LOST_PATROL_POINT};
