//! Makes the pose that a character is drawn in. It only reads the simulation.

mod blend;
mod falling;
mod foot_ik;
mod holding;
mod inertia;
mod interest;
mod layers;
mod lean;
mod leg_inertia;
mod placement;
mod poser;
mod ragdoll;
mod reaction;
mod smoothing;
mod trial;

pub(crate) use poser::Poser;
pub use trial::{Moment, Trial};
