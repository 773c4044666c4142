//! What is only seen or heard: poses, cameras, sounds, effects, frames between ticks and the debug view.

pub(crate) mod camera;
mod character_nodes;
pub(crate) mod debug;
mod detail;
mod effects;
mod interpolation;
mod posing;
mod show;
mod sketch;
mod sounds;
mod voices;

pub(crate) use character_nodes::NodeState;
pub use character_nodes::spawn;
pub(crate) use detail::{Detail, PoseDetail, Shadows};
pub use effects::Effects;
pub(crate) use interpolation::Interpolation;
pub(crate) use posing::{PoseJob, pose_all};
pub(crate) use show::Show;
pub(crate) use sketch::sketch;
pub use sounds::Sounds;
