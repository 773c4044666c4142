//! What the player holds: how it sways, how it is carried, and where its shots go.

mod carry;
mod holder;
mod settings;
mod shot;
mod sway;

pub(crate) use carry::{Carry, Handling};
pub(crate) use holder::Holder;
pub use settings::{SwayAxis, Weapon, WeaponSway};
pub(crate) use shot::{Struck, leave_mark, scatter, shoot};
pub(crate) use sway::Sway;
