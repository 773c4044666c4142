//! Scenarios: a level, a player and timed inputs, run on the real engine.

mod check;
mod equipment;
mod expect;
mod format;
mod level;
mod listener;
mod performers;
mod playback;
mod playthrough;
mod read;
mod replay;
mod settings;
mod trace;
mod upgrade;
mod write;

pub use expect::Judge;
pub use format::Scenario;
pub use level::Looks;
pub(crate) use level::PREFAB_HOLDER;
pub use performers::Performer;
pub use playback::Playback;
pub use playthrough::Playthrough;
pub use read::ScenarioError;
pub use replay::save_attempt;
pub use trace::write_tick;
pub use upgrade::VERSION;
pub use write::{ends_near, path_from};
