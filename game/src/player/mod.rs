//! The keyboard, the mouse and the camera.

mod camera;
mod input;

pub(crate) use camera::Orbit;
pub use camera::OrbitCamera;
pub use input::Player;
