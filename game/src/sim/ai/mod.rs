//! What decides for a character: the trait, and the enemy's brain and senses.

mod context;
pub(crate) mod enemy;
mod slot;
mod traits;
mod turns;

pub use context::ControlContext;
pub(crate) use slot::{AnyController, ControllerSlot};
pub use traits::Controller;
pub(crate) use turns::{AttackTurns, TurnRequests};
