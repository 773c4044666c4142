//! The simulation: its state, its inputs and its step.

mod characters;
mod checksum;
mod inputs;
mod navmesh_plan;
mod navmeshes;
mod pieces;
mod saved;
mod simulation;
mod sync_test;
#[cfg(test)]
mod tests;

pub use inputs::Inputs;
pub(crate) use inputs::{CharacterChange, Rules, SceneChange};
pub use navmesh_plan::NavmeshPlan;
pub(crate) use navmesh_plan::{Layout, NavigationSetup};
pub(crate) use navmeshes::Navmeshes;
pub(crate) use pieces::Pieces;
pub(crate) use saved::{Details, SavedCharacter, SavedPiece, SavedSimulation, restore_piece};
pub use simulation::Simulation;
pub use sync_test::{Divergence, SyncTest};
