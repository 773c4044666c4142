//! Scenarios: a level, a player and timed inputs, run on the real engine.

mod check;
mod format;
mod level;
mod read;
mod simulation;
mod trace;

pub use format::Scenario;
pub use level::Looks;
pub use read::ScenarioError;
pub use simulation::{Performer, Simulation};
pub use trace::write_tick;
