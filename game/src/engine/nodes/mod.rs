//! Where nodes are, which are new, and what they inherit.

mod borrowing;
mod frames;
mod names;
mod placing;
mod tracker;

pub(crate) use borrowing::for_each_with_node;
pub(crate) use frames::{ancestors, drawn_transform, local_frame, world_node};
pub use frames::{collider_frame, world_frame, world_transform};
pub(crate) use placing::{frame_in, placement, set_local_frame};
pub use placing::{set_world_frame, show};
pub(crate) use tracker::NewNodeTracker;
