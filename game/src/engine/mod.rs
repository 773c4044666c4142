//! Fyrox: the scripts, and all that reads the scene into the simulation or shows the result.

pub(crate) mod archetypes;
pub(crate) mod clips;
pub(crate) mod director;
pub(crate) mod game;
pub(crate) mod input;
pub(crate) mod nodes;
pub(crate) mod physics;
mod plugin;
pub(crate) mod reading;
pub(crate) mod rewind;
pub(crate) mod saving;
pub(crate) mod scripts;
pub(crate) mod skinning;
pub(crate) mod view;

pub use plugin::Traceur;
