//! The agent that follows a path, and the rules of traffic between agents.

mod agent;
mod avoidance;
mod following;
mod gridlock;
mod lifts;
mod link_turns;
mod off_mesh_recovery;
mod orca;
mod recovery;
mod ride;
mod right_of_way;
mod traffic;
mod walking;

pub use agent::NavAgent;
pub(crate) use agent::TravelContext;
pub(crate) use off_mesh_recovery::OffMeshRecovery;
pub(crate) use traffic::{Traffic, Way};
