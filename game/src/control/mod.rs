//! What decides for a character: the trait, the keys, and the enemy's brain and senses.

mod context;
pub(crate) mod enemy;
mod player;
mod slot;
mod traits;
mod turns;

pub use context::ControlContext;
pub use player::Player;
pub(crate) use player::PlayerView;
pub(crate) use slot::{AnyController, ControllerSlot};
pub use traits::Controller;
pub(crate) use turns::AttackTurns;
