//! The traits that every move is built on, and the rule for which move starts.

mod arsenal;
mod asset;
mod loader;
mod moves;
mod passage;
mod slot;
mod traits;
mod world;

pub use arsenal::{Arsenal, WeaponPrefab};
pub use asset::Asset;
pub use loader::Loader;
pub use moves::Moves;
pub(crate) use moves::SavedMoves;
pub(crate) use passage::Launch;
pub use passage::{Gap, LinkRules, Passage};
pub(crate) use slot::{AnyMove, MoveSlot};
pub use traits::{Action, Answer, Cue, Move, MoveMut, MoveRef, NoAction, Passive, Progress, Start};
pub use world::World;
