//! The gun: a move that works beside whatever else the body is doing.

mod aiming;
mod firing;
mod magazine;
mod settings;
mod state;

pub use magazine::Ammunition;
pub use settings::Weapon;
pub use state::GunState;
