//! The gun: a move that works beside whatever else the body is doing.

mod aiming;
mod firing;
mod settings;
mod shot;

pub use firing::GunState;
pub use settings::Weapon;
