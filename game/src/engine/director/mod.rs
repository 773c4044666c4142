//! The Director: it gives the simulation its inputs, steps it, and writes the result to the scene.

mod characters;
mod director;
mod driving;
mod index;
mod questions;
mod saving;
mod snapshot;
mod sync;

pub(crate) use characters::Characters;
pub use director::Director;
pub use questions::{Path, Questions};
pub use snapshot::{Snapshot, SnapshotError};
