//! Turns the level's triangles into the ground that a body can walk on, one tile at a time, with `rerecast`.

mod carving;
mod effort;
mod extent;
mod field;
mod grid;
mod outlines;
mod regions;
mod size;
mod tile;

pub(crate) use effort::Effort;
pub use extent::BakeError;
pub(crate) use extent::keys_of_ground;
pub(crate) use grid::{TILE, TileKey, key_of, keys_between, square};
pub use size::Size;
pub(crate) use tile::{Change, Drawing, Tile, rounded};
