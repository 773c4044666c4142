//! Turns the level's triangles into the ground that a body can walk on, one tile at a time, with `rerecast`.

mod carving;
mod extent;
mod field;
mod grid;
mod outlines;
mod regions;
mod size;
mod tile;

pub use extent::BakeError;
pub(super) use extent::keys_of_ground;
pub(super) use grid::{Key, TILE, key_of, keys_between, square};
pub use size::Size;
pub use tile::Drawing;
pub(super) use tile::{Change, Tile, rounded};
