//! A scene's simulation with all that ties it to the scene's nodes, and one tick of them.

mod clock;
mod parking;
mod population;
mod slots;
mod state;
mod tick;

pub(crate) use clock::Clock;
pub(crate) use state::{Game, Messages};
