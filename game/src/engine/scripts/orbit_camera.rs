use crate::settings::prelude::*;
use fyrox::script::ScriptTrait;

settings! {
    /// Put on a camera below a player to orbit the character and stay out of walls, or in first
    /// person to look through its eyes.
    pub struct OrbitCamera("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70e") {
        /// Distance from the character when nothing is in the way, in metres.
        #[reflect(min_value = 0.3, max_value = 50.0, step = 0.1)]
        distance: f32 = 3.8,
        /// Height above the feet of the point that it orbits, in metres.
        #[reflect(min_value = 0.3, max_value = 10.0, step = 0.05)]
        height: f32 = 1.55,
        /// How far to the character's right it looks, in metres, so that the crosshair is clear.
        #[reflect(min_value = -3.0, max_value = 3.0, step = 0.05)]
        shoulder: f32 = 0.5,
        /// Distance from the character while it aims, in metres.
        #[reflect(min_value = 0.3, max_value = 50.0, step = 0.1)]
        aim_distance: f32 = 2.2,
        /// How far the eyes are below the top of the capsule in first person, in metres.
        #[reflect(min_value = 0.1, max_value = 2.0, step = 0.01)]
        eyes_below_top: f32 = 0.15,
        /// The vertical field of view in first person, in degrees.
        #[reflect(min_value = 20.0, max_value = 120.0, step = 1.0)]
        first_person_view: f32 = 68.0,
        /// How far it looks down before the mouse has moved, in degrees.
        #[reflect(min_value = 0.0, max_value = 80.0, step = 1.0)]
        start_pitch: f32 = 14.0,
        /// The gap that it keeps from walls, in metres.
        #[reflect(min_value = 0.05, max_value = 1.0, step = 0.01)]
        clearance: f32 = 0.2,
        /// How quickly it follows the character up and down, per second. Less is smoother.
        #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
        follow_rate: f32 = 7.0,
    }
}

impl ScriptTrait for OrbitCamera {}
