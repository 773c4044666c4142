//! The ground of a navmesh: its tiles, and the polygons and portals that are searched.

mod linked_tile;
mod merging;
mod polygon_graph;
mod surface;

pub(crate) use linked_tile::Face;
pub(crate) use polygon_graph::Portal;
pub use surface::Surface;
pub(crate) use surface::{Spot, nearest_along};
