//! Where nodes are, which are new, and what they inherit.

mod frames;
mod names;
mod placing;
mod tracker;
mod untold;

pub(crate) use frames::{ancestors, drawn_transform, local_frame};
pub use frames::{collider_frame, world_frame, world_transform};
pub(crate) use placing::{placement, set_world_frame_for};
pub use placing::{set_world_frame, show};
pub(crate) use tracker::NewNodeTracker;
pub(crate) use untold::Updater;
