//! The game as plain data. Nothing here names the scene graph.

pub(crate) mod actor;
pub(crate) mod ai;
pub(crate) mod character;
pub(crate) mod clips;
pub(crate) mod collision;
mod fault;
mod id;
pub(crate) mod level;
pub(crate) mod motor;
pub(crate) mod moves;
pub(crate) mod navigation;
mod signal;
pub(crate) mod step;

pub use fault::Fault;
pub use id::Id;
pub use signal::{LevelEvent, Signal, SignalKind, Wire};
