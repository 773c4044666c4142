//! A player's camera, and the weapon that sways below it.

mod carry;
mod eye;
mod holder;
mod orbit;
mod own_body;
mod rig;
mod sway;

pub(crate) use rig::{CameraNodes, CameraRig, CameraState};
