//! A third-person camera that stays out of walls.

use super::input::View;
use crate::{
    math::{Frame, Quat, UP, Vec3, easing, turned},
    physics::{Capsule, Solids},
    settings::prelude::*,
};
use fyrox::script::ScriptTrait;

settings! {
    /// Put on a camera below a player to orbit the character and stay out of walls.
    pub struct OrbitCamera("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70e") {
        /// Distance from the character when nothing is in the way, in metres.
        #[reflect(min_value = 0.3, max_value = 50.0, step = 0.1)]
        distance: f32 = 3.8,
        /// Height above the feet of the point that it orbits, in metres.
        #[reflect(min_value = 0.3, max_value = 10.0, step = 0.05)]
        height: f32 = 1.45,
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
#[derive(Clone, Copy, Debug, Default)]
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
        feet: Vec3,
        middle: Vec3,
        view: View,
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
        let rotation = turned(view.yaw) * Quat::from_axis_angle(&Vec3::x_axis(), -view.pitch);
        let backward = rotation * -Vec3::z();
        // It comes in at once, since a wall must never show, but eases back out.
        let eased = distance + (*settings.distance - distance) * easing(4.0, dt);
        let distance = free_travel(pivot, backward, eased);
        self.last = Some((height, distance));
        Frame::from_parts((pivot + backward * distance).into(), rotation)
    }
}
