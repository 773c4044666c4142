//! The level as characters meet it: every collider, exactly where it is drawn, and who is near whom.

mod anchor;
mod blocks;
mod collider_fit;
mod convex;
mod engine;
mod ferry;
mod frames;
mod index;
mod journey;
mod ladder;
mod loose;
mod mesh;
mod mover;

mod names;
mod neighbours;
mod nodes;
mod piece;
mod roll;
mod rounding;
mod rungs;
mod shapes;
mod solids;
mod still;
mod sweep;
mod triangle;
mod triangles;
mod untold;

pub use anchor::{Anchor, Motion};
pub use blocks::{Blocked, Blocks, KeepOut};
pub use collider_fit::{ColliderFit, drawn_box, fit_collider, fitted_cuboid, is_fitted};
pub use engine::EngineBodies;
pub(crate) use engine::{create_in_physics, place_bodies};
pub(crate) use ferry::{Ferry, Gate};
pub(crate) use frames::local_frame;
pub use frames::{collider_frame, world_frame, world_transform};
pub use index::{CHARACTER_GROUPS, NO_GROUPS, SolidIndex};
pub use journey::Journey;
pub use ladder::Ladder;
pub(crate) use loose::{LooseBody, Push};
pub use mover::{Mover, WhenBlocked};
pub use names::NodeName;
pub use neighbours::Neighbour;
pub(crate) use neighbours::{MOST_NEIGHBOURS, NeighbourGrid};

pub(crate) use nodes::{placement, set_world_frame_for, world_position};
pub use nodes::{set_world_frame, show};
pub(crate) use rounding::steady;
pub use rungs::Rungs;
pub use shapes::{Capsule, Hit};
pub use solids::Solids;
pub(crate) use solids::{CastLog, Shove};
pub use still::static_triangles;
pub(crate) use still::{Resting, Restless, StillLevel};
pub use triangles::{source_meshes, triangles, triangles_of_mesh};
pub(crate) use untold::Updater;
