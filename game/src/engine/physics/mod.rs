//! Reads the engine's colliders and bodies, and keeps its physics true to the simulation.

mod bodies;
mod collider_fit;
mod deformation;
mod rounding;
mod solids;
mod triangles;

pub use bodies::EngineBodies;
pub(crate) use bodies::{create_in_physics, place_bodies};
pub use collider_fit::{ColliderFit, drawn_box, fit_collider, fitted_cuboid, is_fitted};
pub(crate) use collider_fit::{half_size_of, is_sheared};
pub(crate) use deformation::Deformation;
pub(crate) use rounding::steady;
pub(crate) use triangles::{local_triangles, of_box, of_shape, of_terrain};
pub use triangles::{source_meshes, triangles, triangles_of_mesh};
