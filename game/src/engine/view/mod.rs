//! What is only seen or heard: poses, cameras, sounds, effects, frames between ticks and the debug view.

pub(crate) mod camera;
mod character;
mod character_nodes;
mod characters;
pub(crate) mod debug;
mod detail;
pub(crate) mod feedback;
mod interpolation;
mod pieces;
mod posing;
mod sources;

pub(crate) use character::{CharacterView, Past, ViewState, log_faults};
pub(crate) use characters::CharacterViews;
pub(crate) use interpolation::Interpolation;
pub(crate) use pieces::show_pieces;
