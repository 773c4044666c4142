//! Keeps bodies out of each other. Their colliders are a tick old, so casts cannot do it.

use super::Surroundings;
use crate::math::{Vec3, flat, flat_direction, forward};

/// How fast two bodies that overlap move apart, in metres a second each.
const PARTING_SPEED: f32 = 1.5;

/// Another character's body.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    /// Its feet.
    pub position: Vec3,
    /// Its velocity.
    pub velocity: Vec3,
    /// Its radius.
    pub radius: f32,
    /// Its height.
    pub height: f32,
    /// Its place in the order of characters, which parts two that stand on the very same spot.
    pub index: usize,
}

/// Bends a level offset so that it slides round other bodies.
pub(super) fn keep_apart(around: Surroundings, feet: Vec3, wanted: Vec3, dt: f32) -> Vec3 {
    let motor = around.motor;
    let parting = PARTING_SPEED * dt;
    let beside = around.neighbours.iter().filter(|other| {
        let rise = other.position.y - feet.y;
        rise < *motor.height && -rise < other.height
    });
    let mut offset = wanted;
    // A second pass settles a body that is squeezed between two.
    for other in beside.clone().chain(beside) {
        let from_other = flat(feet - other.position);
        let room = (*motor.radius + other.radius).min(from_other.norm() + parting);
        let end = from_other + offset;
        if end.norm() < room {
            offset = flat_direction(end).unwrap_or_else(|| forward(other.index as f32)) * room - from_other;
        }
    }
    offset.cap_magnitude(wanted.norm() + parting)
}
