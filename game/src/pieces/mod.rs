//! A level's pieces, which a designer wires together. They use only what a game's own crate can.

mod checkpoint;
mod crusher;
mod finish;
mod hazard;
mod memory;
mod pickup;
mod script;
mod shuttle;
mod spawner;
mod trigger;
mod volume;

use crate::{LevelEvent, Signal, SignalKind, Wire};
pub use checkpoint::Checkpoint;
pub use crusher::Crusher;
pub use finish::Finish;
pub use hazard::Hazard;
pub use pickup::Pickup;
pub use shuttle::{Moving, Shuttle};
pub use spawner::Spawner;
pub use trigger::Trigger;
