//! Snapshots and saved games.

mod first_format;
mod format;
mod moment;
mod restoring;
mod saved_game;

pub(crate) use format::SavedMoment;
pub(crate) use moment::ExactMoment;
pub(crate) use restoring::{Destination, Shortfall};
