//! Moves a body through the air.

use super::{Surroundings, settings::SKIN};
use crate::{
    math::{Vec3, flat_direction},
    sim::collision::shapes::Hit,
};

/// Moves in a straight line, and stops a skin's width short of the first solid.
pub(super) fn advance(around: Surroundings, feet: Vec3, offset: Vec3) -> (Vec3, Option<Hit>) {
    let length = offset.norm();
    if length < 1e-6 {
        return (feet, None);
    }
    let direction = offset / length;
    let Some(hit) = around.solids.slide(around.capsule(feet), direction, length + SKIN) else {
        return (feet + offset, None);
    };
    let closing = (-direction.dot(&hit.normal)).max(1e-3);
    (feet + direction * (hit.distance - SKIN / closing).clamp(0.0, length), Some(hit))
}

/// Slides along whatever is in the way, and takes the same part out of `velocity`.
pub(super) fn fall(around: Surroundings, mut feet: Vec3, offset: Vec3, velocity: &mut Vec3) -> Vec3 {
    let mut left = offset;
    let mut previous: Option<Vec3> = None;
    for _ in 0..4 {
        let (reached, hit) = advance(around, feet, left);
        left -= reached - feet;
        feet = reached;
        let Some(hit) = hit else { break };
        if around.motor.can_stand_on(hit.normal) && left.y < 0.0 {
            // Ground ends the descent, and does not turn it into a slide.
            left.y = 0.0;
            velocity.y = 0.0;
            continue;
        }
        let normal = barrier(around, hit.normal, left);
        left -= normal * left.dot(&normal).min(0.0);
        let rise = velocity.y.max(0.0);
        *velocity -= normal * velocity.dot(&normal).min(0.0);
        velocity.y = velocity.y.min(rise);
        if let Some(other) = previous.filter(|other| left.dot(other) < 0.0) {
            let crease = normal.cross(&other).try_normalize(1e-4).unwrap_or_default();
            left = crease * left.dot(&crease);
        }
        previous = Some(normal);
    }
    feet
}

/// A steep face must not turn a run into a climb, so it then acts as a vertical wall.
fn barrier(around: Surroundings, normal: Vec3, offset: Vec3) -> Vec3 {
    let deflected = offset - normal * offset.dot(&normal);
    let climbs = deflected.y > offset.y.max(0.0) && !around.motor.can_stand_on(normal);
    flat_direction(normal).filter(|_| climbs).unwrap_or(normal)
}
