//! What is only seen: the camera, the weapon's sway, how often each character is posed, and debug drawing.

mod camera;
mod camera_rig;
mod carry;
pub(crate) mod debug;
mod detail;
mod eye;
mod holder;
mod interpolation;
mod orbit;
mod sway;
mod sway_settings;

pub use camera::OrbitCamera;
pub(crate) use camera_rig::{CameraNodes, CameraRig, CameraState};
pub(crate) use detail::{Detail, PoseDetail};
pub(crate) use interpolation::Interpolation;
pub use sway_settings::{SwayAxis, WeaponSway};
