//! What characters can do: one folder or file for each of the kit's moves.

mod block;
pub(crate) mod climb;
pub(crate) mod framework;
pub(crate) mod gun;
mod jump;
mod lock_on;
pub(crate) mod low;
pub(crate) mod melee;
mod play;
mod stagger;
pub(crate) mod vault;

pub use block::Block;
pub(crate) use jump::Jump;
pub use lock_on::{Lock, LockOn};
pub(crate) use play::ClipPlayer;
pub use stagger::{KNOCK_DOWN, Stagger};
