//! The agent that follows a path, and the rules of traffic between agents.

mod agent;
mod avoidance;
mod lifts;
mod link_turns;
mod local_search;
mod moving_floors;
mod orca;
mod progress;
mod reservations;
mod ride;
mod right_of_way;
mod stalls;
mod traffic;
mod walking;

pub use agent::NavAgent;
pub(crate) use agent::TravelContext;
pub(crate) use local_search::LocalWalk;
pub(crate) use traffic::{Traffic, Way};
