//! Steers round other bodies with `dodgy_2d`, and keeps the result on the navmesh.

use crate::{
    math::{Vec3, flat, flat_direction, left_of},
    sim::{
        collision::MOST_NEIGHBOURS,
        motor::{Body, Surroundings},
        navigation::mesh::{Spot, Surface},
    },
};
use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use fyrox::core::arrayvec::ArrayVec;
use std::borrow::Cow;

const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 0.6, obstacle_time_horizon: 1.0 };
const PERSONAL_SPACE: f32 = 0.04;
/// How far off the navmesh momentum may carry a body. The ground goes on a little beyond it.
const LEEWAY: f32 = 0.05;

/// The velocity nearest to `wanted` that runs into none of the characters whose indices are avoided.
pub(super) fn avoid(
    body: &Body,
    around: Surroundings,
    is_avoided: impl Fn(usize) -> bool,
    wanted: Vec3,
    top_speed: f32,
) -> Vec3 {
    let level = |vector: Vec3| Vec2::new(vector.x, vector.z);
    let agent = |position: Vec3, velocity: Vec3, radius: f32| Agent {
        position: level(position - body.position),
        velocity: level(velocity),
        radius: radius + PERSONAL_SPACE,
        avoidance_responsibility: 1.0,
    };
    // On an exact overlap `dodgy_2d` draws a random number. The motor parts such bodies.
    let others = around.neighbours.iter().filter(|other| {
        (other.position.y - body.position.y).abs() < 1.0
            && flat(other.position - body.position).norm() > 0.01
            && is_avoided(other.index)
    });
    let others = others.map(|other| Cow::Owned(agent(other.position, other.velocity, other.radius)));
    let others: ArrayVec<_, MOST_NEIGHBOURS> = others.take(MOST_NEIGHBOURS).collect();
    if others.is_empty() {
        return wanted;
    }
    let own = agent(body.position, body.velocity, *around.motor.radius);
    let solve = |wanted: Vec3| {
        let velocity = own.compute_avoiding_velocity(&others, &[], level(wanted), top_speed, 0.2, &OPTIONS);
        Vec3::new(velocity.x, 0.0, velocity.y)
    };
    let velocity = solve(wanted);
    // Two who meet exactly head on would each only slow down, so both bear right.
    if velocity.norm() < 0.7 * wanted.norm() {
        solve(wanted - left_of(wanted) * 0.4).cap_magnitude(wanted.norm())
    } else {
        velocity
    }
}

/// Takes out of a velocity the part that would carry a body further off the navmesh.
pub(super) fn confine(surface: &Surface, (feet, spot): (Vec3, Option<Spot>), velocity: Vec3, dt: f32) -> Vec3 {
    let ahead = feet + flat(velocity) * dt;
    // It mostly stays on the triangle that it is on, which spares a search.
    if spot.is_some_and(|spot| surface.over(spot.face, ahead).is_some()) {
        return velocity;
    }
    let Some(off) = surface.under(ahead).map(|spot| flat(ahead - spot.point)).filter(|off| off.norm() > LEEWAY) else {
        return velocity;
    };
    flat_direction(off).map_or(velocity, |outward| velocity - outward * velocity.dot(&outward).max(0.0))
}
