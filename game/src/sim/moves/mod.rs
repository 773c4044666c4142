//! What characters can do: one folder or file for each of the kit's moves.

pub(crate) mod climb;
pub(crate) mod framework;
pub(crate) mod gun;
mod jump;
pub(crate) mod low;
pub(crate) mod melee;
mod play;
mod stagger;
pub(crate) mod vault;

pub(crate) use jump::Jump;
pub(crate) use play::ClipPlayer;
pub use stagger::{KNOCK_DOWN, Stagger};
