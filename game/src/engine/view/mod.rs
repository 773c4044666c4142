//! What is only seen or heard: poses, cameras, sounds, effects, frames between ticks and the debug view.

pub(crate) mod camera;
mod character;
mod character_nodes;
mod characters;
pub(crate) mod debug;
mod detail;
mod drawing;
pub(crate) mod feedback;
mod interpolation;
mod pieces;
mod poses;
mod sockets;
mod writing;

pub(crate) use character::{CharacterView, Past, ViewState, log_faults};
pub(crate) use characters::CharacterViews;
pub(crate) use drawing::draw_crowd;
pub(crate) use interpolation::Interpolation;
pub(crate) use pieces::show_pieces;
pub(crate) use poses::advance_pose;
