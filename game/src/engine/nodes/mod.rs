//! Where nodes are, which are new, and what they inherit.

mod frames;
mod inheritance;
mod placing;
mod skins;
mod tracker;
mod untold;

pub use frames::{collider_frame, world_frame, world_transform};
pub(crate) use frames::{drawn_transform, local_frame};
pub use inheritance::restore_all_inheritance;
pub(crate) use inheritance::restore_inheritance;
pub(crate) use placing::{placement, set_world_frame_for, world_position};
pub use placing::{set_world_frame, show};
pub(crate) use tracker::NewNodeTracker;
pub(crate) use untold::Updater;
