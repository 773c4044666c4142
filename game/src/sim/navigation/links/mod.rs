//! Links: what they are, how they are found, and how a move proves one.

mod agent_profile;
mod crossing;
mod generation;
mod limits;
mod link;
mod markers;
mod platform_link;
mod proof;

pub(crate) use agent_profile::Abilities;
pub use agent_profile::AgentProfile;
pub(crate) use crossing::{Crossing, SHORTEST_FLIGHT, can_walk_on, steer};
pub(crate) use generation::LinkGenerator;
pub(crate) use limits::LinkLimits;
pub use limits::{LinkKind, LinkKinds};
pub use link::Link;
pub(crate) use link::{DROP, PUSH, RIDE};
pub(crate) use markers::Markers;
pub use markers::{NavLink, NoLinks};
pub(crate) use platform_link::PlatformLink;
pub(crate) use proof::{passage, proven};
