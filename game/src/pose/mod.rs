//! Makes the pose that a character is drawn in. It only reads the simulation.

mod blend;
mod foot_ik;
mod inertia;
mod lean;
mod placement;
mod poser;

pub(crate) use poser::Poser;
