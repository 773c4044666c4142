//! A third-person camera that stays out of walls.

use crate::{
    character::Look,
    math::{Frame, UP, Vec3, easing, mix},
    settings::prelude::*,
    world::{Capsule, Solids},
};
use fyrox::script::ScriptTrait;
use serde::{Deserialize, Serialize};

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

/// What the camera remembers between ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Orbit {
    /// The smoothed height of the point that it orbits, and its distance from that point.
    last: Option<(f32, f32)>,
}

impl Orbit {
    /// The camera's world frame. `middle` is a point inside the character, and so outside solids.
    pub fn update(
        &mut self,
        settings: &OrbitCamera,
        solids: Solids,
        (feet, middle): (Vec3, Vec3),
        view: Look,
        aim: f32,
        dt: f32,
    ) -> Frame {
        let wanted = feet.y + *settings.height;
        let (height, distance) = self.last.unwrap_or((wanted, *settings.distance));
        let height = (height + (wanted - height) * easing(*settings.follow_rate, dt)).clamp(wanted - 1.2, wanted + 1.2);
        let free_travel = |from: Vec3, direction: Vec3, length: f32| {
            let hit = solids.slide(Capsule::sphere(from, *settings.clearance), direction, length);
            hit.map_or(length, |hit| hit.distance)
        };
        let rise = height - middle.y;
        let pivot = middle + UP * rise.signum() * free_travel(middle, UP * rise.signum(), rise.abs());
        let rotation = view.rotation();
        let side = rotation * Vec3::x() * -settings.shoulder.signum();
        let pivot = pivot + side * free_travel(pivot, side, settings.shoulder.abs());
        let backward = rotation * -Vec3::z();
        // It comes in at once, since a wall must never show, but eases back out.
        let eased = distance
            + (mix(*settings.distance, *settings.aim_distance, aim) - distance) * easing(mix(4.0, 14.0, aim), dt);
        let distance = free_travel(pivot, backward, eased);
        self.last = Some((height, distance));
        Frame::from_parts((pivot + backward * distance).into(), rotation)
    }
}
