//! Reads the engine's colliders and bodies, and keeps its physics true to the simulation.

mod bodies;
mod clock;
mod collider_fit;
mod collider_traits;
mod deformation;
mod density;
mod glance;
mod loose;
mod reader;
mod rounding;
mod seams;
mod shapes;
mod stand_in;
mod triangles;
mod written_pose;

pub use bodies::EngineBodies;
pub(crate) use bodies::{create_in_physics, is_moved_by_physics};
pub(crate) use clock::{PhysicsClock, step_physics};
pub use collider_fit::{ColliderFit, drawn_box, fit_collider, fitted_cuboid, is_fitted};
pub(crate) use collider_traits::owner_of;
pub use collider_traits::{CHARACTER_GROUPS, NO_GROUPS};
pub(crate) use density::unmark_density;
pub(crate) use loose::BodyState;
pub(crate) use reader::ColliderReader;
pub(crate) use rounding::{angle_between, steady, steady_yaw};
pub(crate) use seams::SlidingBody;
pub(crate) use stand_in::StandInPhysics;
pub use triangles::{source_meshes, triangles, triangles_of_mesh};
pub(crate) use written_pose::{Displacement, WrittenPose};
