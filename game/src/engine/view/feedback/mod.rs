//! Sounds, effects and the weapons that are drawn. Nothing in the game depends on them.

mod beams;
mod dispatch;
mod effects;
mod glow;
mod shapes;
mod sounds;
mod voices;
mod weapons;

pub(crate) use dispatch::Feedback;
pub use effects::Effects;
pub use sounds::{Sounds, SurfaceSounds};
pub(crate) use weapons::{show_gun, show_sword, sword_size};
