//! What is only seen or heard: sounds and effects, the camera, the weapon's sway, how often each character is posed, and debug drawing.

mod camera;
mod camera_rig;
mod carry;
pub(crate) mod debug;
mod detail;
mod effects;
mod eye;
mod holder;
mod interpolation;
mod orbit;
mod sounds;
mod sway;
mod sway_settings;
mod voices;

pub use camera::OrbitCamera;
pub(crate) use camera_rig::{CameraNodes, CameraRig, CameraState};
pub(crate) use detail::{Detail, PoseDetail, Shadows};
pub use effects::Effects;
pub(crate) use effects::Glow;
pub(crate) use interpolation::Interpolation;
pub use sounds::Sounds;
pub use sway_settings::{SwayAxis, WeaponSway};
pub(crate) use voices::Voices;
