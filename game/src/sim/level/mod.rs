//! A level's pieces, which a designer wires together. They use only what a game's own crate can.

mod checkpoint;
mod crusher;
mod finish;
mod hazard;
mod journey;
mod memory;
mod mover;
mod pickup;
mod script;
mod shuttle;
mod signal;
mod spawner;
mod trigger;
mod volume;

pub use checkpoint::Checkpoint;
pub use crusher::Crusher;
pub use finish::Finish;
pub use hazard::Hazard;
pub use journey::Journey;
pub use mover::{Mover, WhenBlocked};
pub use pickup::Pickup;
pub use shuttle::{Moving, Shuttle};
pub use signal::{LevelEvent, Signal, SignalKind, Wire};
pub use spawner::Spawner;
pub use trigger::Trigger;
pub(crate) use volume::character;
