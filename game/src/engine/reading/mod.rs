//! Reads a running scene, and says how it differs from its simulation.

mod controls;
mod first_pieces;
mod index;
mod navigation;
mod pieces;

pub(crate) use controls::{WARM_UP_TICKS, has_news, read_controls, read_settings};
pub(crate) use first_pieces::upgrade_pieces;
pub(crate) use index::SceneIndex;
pub(crate) use navigation::read_navigation;
pub(crate) use pieces::PieceReader;
