//! A player's camera, and the weapon that sways below it.

mod carry;
mod eye;
mod holder;
mod orbit;
mod rig;
mod settings;
mod sway;
mod sway_settings;

pub(crate) use rig::{CameraNodes, CameraRig, CameraState};
pub use settings::OrbitCamera;
pub use sway_settings::{SwayAxis, WeaponSway};
