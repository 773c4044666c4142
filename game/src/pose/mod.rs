//! Makes the pose that a character is drawn in. It only reads the simulation.

mod blend;
mod foot_ik;
mod inertia;
mod interest;
mod lean;
mod placement;
mod poser;
mod trial;

pub(crate) use poser::Poser;
pub use trial::{Moment, Trial};
