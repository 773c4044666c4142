//! The Director, which runs a scene's game, and what game code and tools can ask it.

mod crowd_mesh;
mod hooks;
mod inspection;
mod questions;
mod script;
mod snapshot;
mod spawning;

pub(crate) use crowd_mesh::CrowdMesh;
pub use inspection::{SceneSolids, SolidIndex, has_piece, stages_of, way_of};
pub use questions::Questions;
pub use script::Director;
pub(crate) use snapshot::change_game;
pub use snapshot::{PackedSnapshot, Snapshot, SnapshotError};
pub use spawning::spawn;
