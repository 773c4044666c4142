//! A capsule is lowered at once, and a head is not.

use crate::{
    character::{Body, Surroundings},
    math::{Vec3, flat_direction},
    world::Capsule,
};

/// The seconds that a head takes to come down.
pub(super) const DUCKING: f32 = 0.22;

/// As much of a velocity as gives the head time to get under what is ahead. It began to duck some seconds ago.
pub(super) fn in_time(velocity: Vec3, since: f32, body: &Body, around: Surroundings) -> Vec3 {
    let Some(heading) = flat_direction(velocity).filter(|_| since < DUCKING) else { return velocity };
    let (standing, left) = (around.motor.capsule(body.position), DUCKING - since);
    let upper = Capsule { ends: [body.capsule(around.motor).ends[1], standing.ends[1]], radius: 0.9 * standing.radius };
    let overhang = around.solids.slide(upper, heading, velocity.norm() * left);
    overhang.map_or(velocity, |overhang| velocity.cap_magnitude(overhang.distance / left))
}
