//! The moves that take hold of something: a catch, a hang and a ladder.

mod catch;
mod grip;
pub(crate) mod hang;
pub(crate) mod ladder;
mod run_up;

pub use catch::Catch;
pub(crate) use grip::{Grip, OCCUPIED, SQUARE_ENOUGH, check_room, heading, let_go, stand_off};
pub(crate) use run_up::RunUp;
