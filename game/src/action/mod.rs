//! What characters can do: the traits, and one folder or file for each of the kit's moves.

pub(crate) mod climb;
pub(crate) mod gun;
mod jump;
mod loader;
pub(crate) mod low;
pub(crate) mod melee;
mod moves;
mod passage;
mod play;
mod slot;
mod stagger;
mod traits;
pub(crate) mod vault;
mod world;

pub(crate) use jump::Jump;
pub use loader::Loader;
pub use moves::Moves;
pub(crate) use moves::SavedMoves;
pub(crate) use passage::Launch;
pub use passage::{Gap, Passage};
pub(crate) use play::ClipPlayer;
pub(crate) use slot::{AnyMove, MoveSlot};
pub use stagger::Stagger;
pub use traits::{Action, Answer, Cue, Move, MoveMut, MoveRef, NoAction, Progress, Start};
pub use world::World;
