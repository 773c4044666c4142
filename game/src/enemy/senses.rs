//! What an enemy can see.

use super::Enemy;
use crate::{
    math::{UP, Vec3, flat_direction, forward},
    motor::{Body, Surroundings},
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// A target in sight is kept to this multiple of the sight radius.
const KEPT_TO: f32 = 1.25;
const EYES_BELOW_TOP: f32 = 0.15;

/// A node that may be pursued.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub node: Handle<Node>,
    pub feet: Vec3,
    /// Its height, or 0 if it is not a character.
    pub height: f32,
}

/// `tracking` is whether the target was in sight a moment ago.
pub(super) fn sees(settings: &Enemy, body: &Body, around: Surroundings, target: &Target, tracking: bool) -> bool {
    let offset = target.feet - body.position;
    let in_view = || {
        flat_direction(offset).is_none_or(|direction| {
            direction.angle(&forward(body.yaw)).to_degrees() <= *settings.view_angle / 2.0 + 0.01
        })
    };
    let eyes = |feet: Vec3, height: f32| feet + UP * (height - EYES_BELOW_TOP).max(EYES_BELOW_TOP);
    offset.norm() <= *settings.sight_radius * if tracking { KEPT_TO } else { 1.0 }
        && (tracking || in_view())
        && around.solids.between(eyes(body.position, *around.motor.height), eyes(target.feet, target.height)).is_none()
}
