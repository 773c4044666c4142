//! The shapes of colliders, and what a swept capsule meets of each.

mod capsule;
mod convex;
mod mesh;
mod shape;
mod sweep;
mod triangle;

pub use capsule::{Capsule, Hit};
pub(crate) use convex::Convex;
pub(crate) use mesh::is_over;
pub(crate) use shape::{CollisionShape, Meshes, revision};
pub(crate) use sweep::{Corridor, Sweep, keep_first};
