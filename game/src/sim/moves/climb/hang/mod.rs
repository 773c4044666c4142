//! Hanging from a ledge, and going along it.

mod ledge;
mod limbs;
mod run;
mod settings;
mod shimmy;
mod start;
mod traverse;

pub use settings::Hang;
