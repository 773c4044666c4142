//! The shapes of colliders, and what a swept capsule meets of each.

mod capsule;
mod convex;
mod mesh;
mod shape;
mod sweep;
mod tessellation;
mod tree;
mod triangle;

pub use capsule::{Capsule, Hit};
pub(crate) use convex::{Convex, Cuboid};
pub(crate) use mesh::{PlacedMesh, TriangleMesh, is_over};
pub(crate) use shape::{CollisionShape, Form};
pub(crate) use sweep::{Sweep, keep_first};
pub(crate) use tessellation::{of_box, of_shape};
pub(crate) use tree::{BoxTree, Corridor};
