//! The simulation: its state, its inputs and its step.

mod actor;
mod contact;
mod navmeshes;
mod requests;
mod trial;
mod volumes;

pub(crate) use actor::{Level, Runtime, world_of};
pub(crate) use contact::{deal_hits, spread_news};
pub use navmeshes::bad_link_message;
pub(crate) use navmeshes::{Navmeshes, SavedNavmeshes, Site};
pub(crate) use requests::take_requests;
pub use trial::{Moment, Trial};
pub(crate) use volumes::{leave_all, sense};
