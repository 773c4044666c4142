//! Enemies: what they notice, and what they do about it.

mod brain;
mod controller;
mod engagement;
mod explanation;
mod footwork;
mod gunnery;
mod parts;
mod pursuit;
mod reasons;
mod repertoire;
mod resting;
mod senses;
mod settings;
mod suspicion;

pub use parts::{Ability, Phase, Tactics, Vigilance};
pub(crate) use senses::sees;
pub use settings::{AtRest, Enemy, LOST_PATROL_POINT};
