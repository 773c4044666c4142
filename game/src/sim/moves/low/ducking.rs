//! Holds a low move back for what its pose would otherwise run into.

use crate::{
    math::{UP, Vec3, flat_direction},
    sim::{
        collision::shapes::Capsule,
        motor::{Body, Surroundings},
    },
};

/// The seconds that a head takes to come down.
pub(crate) const DUCKING: f32 = 0.22;

/// A capsule is lowered at once, and a head is not. This is as much of a velocity as gives the head time to get under what is ahead. It began to duck some seconds ago.
pub(crate) fn in_time(velocity: Vec3, since: f32, body: &Body, around: Surroundings) -> Vec3 {
    let Some(heading) = flat_direction(velocity).filter(|_| since < DUCKING) else { return velocity };
    let (standing, left) = (around.motor.capsule(body.position), DUCKING - since);
    let upper = Capsule { ends: [body.capsule(around.motor).ends[1], standing.ends[1]], radius: 0.9 * standing.radius };
    let overhang = around.solids.slide(upper, heading, velocity.norm() * left);
    overhang.map_or(velocity, |overhang| velocity.cap_magnitude(overhang.distance / left))
}

/// A pose may reach some way out of its capsule. This takes from a velocity what would bring that hard against a wall.
pub(crate) fn short_of_walls(velocity: Vec3, reach: f32, body: &Body, around: Surroundings) -> Vec3 {
    const BRAKING: f32 = 35.0;
    let (motor, Some(heading)) = (around.motor, flat_direction(velocity)) else { return velocity };
    let middle = (*motor.step_height + *motor.radius).min(body.height(motor) - *motor.radius);
    let (trunk, length) =
        (Capsule::sphere(body.position + UP * middle, 0.7 * *motor.radius), velocity.norm_squared() / (2.0 * BRAKING));
    let wall =
        around.solids.slide(trunk, heading, length + reach + *motor.radius).filter(|wall| wall.normal.y.abs() < 0.3);
    let Some((wall, normal)) = wall.and_then(|wall| Some((wall, flat_direction(wall.normal)?))) else {
        return velocity;
    };
    let gap = (body.position - wall.point).dot(&normal) - *motor.radius - reach;
    velocity + normal * (-velocity.dot(&normal) - (2.0 * BRAKING * gap.max(0.0)).sqrt()).max(0.0)
}
