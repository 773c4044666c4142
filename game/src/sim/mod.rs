//! The game as plain data. Nothing here names the scene graph.

pub(crate) mod ai;
pub(crate) mod character;
pub(crate) mod clips;
pub(crate) mod collision;
mod fault;
pub(crate) mod level;
pub(crate) mod motor;
pub(crate) mod moves;
pub(crate) mod navigation;
pub(crate) mod step;

pub use fault::Fault;
