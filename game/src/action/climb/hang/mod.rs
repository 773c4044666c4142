//! Hanging from a ledge, and going along it.

mod ledge;
mod limbs;
mod run;
mod settings;
mod shimmy;
mod start;

pub use settings::Hang;
