//! The kit's own pieces, which a designer wires together. They use only what a game's own crate can.

mod checkpoint;
mod crusher;
mod finish;
pub(crate) mod framework;
mod hazard;
mod pickup;
mod shootable;
mod shuttle;
mod spawner;
mod stored_state;
mod trigger;

pub use checkpoint::{Checkpoint, CheckpointState};
pub use crusher::Crusher;
pub use finish::Finish;
pub use hazard::Hazard;
pub use pickup::Pickup;
pub use shootable::{Shootable, ShotsTaken};
pub use shuttle::{Moving, Shuttle, Trip};
pub use spawner::{Spawner, Waves};
pub(crate) use stored_state::StoredState;
pub use trigger::{Occupancy, Trigger};
