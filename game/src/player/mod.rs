//! The keyboard, the mouse and the camera.

mod camera;
mod eye;
mod goal;
mod input;

pub(crate) use camera::Orbit;
pub use camera::OrbitCamera;
pub(crate) use eye::Eye;
pub use goal::Goal;
pub use input::Player;
pub(crate) use input::View;
