//! Steers round other bodies, within the borders of the navmesh.

use super::orca::{self, HalfPlane, HalfPlanes, MOST_WALLS};
use crate::{
    math::{Vec3, flat, flat_direction, left_of},
    sim::{
        collision::MOST_NEIGHBOURS,
        motor::{Body, Surroundings},
        navigation::mesh::{Spot, Surface},
    },
};
use glam::Vec2;

const PERSONAL_SPACE: f32 = 0.04;
/// How far off the navmesh momentum may carry a body. The ground goes on a little beyond it.
const LEEWAY: f32 = 0.05;
/// It keeps from running into a border for this many seconds.
const BORDER_HORIZON: f32 = 0.1;

/// The velocity nearest to `wanted` that runs into none of the characters whose indices are avoided, and over no border of
/// the ground that it is on.
pub(super) fn avoid(
    body: &Body,
    around: Surroundings,
    is_avoided: impl Fn(usize) -> bool,
    ground: Option<(&Surface, Spot)>,
    wanted: Vec3,
    top_speed: f32,
) -> Vec3 {
    let level = |vector: Vec3| Vec2::new(vector.x, vector.z);
    // The motor parts bodies that stand on one spot.
    let others = around.neighbours.iter().filter(|other| {
        (other.position.y - body.position.y).abs() < 1.0
            && flat(other.position - body.position).norm() > 0.01
            && is_avoided(other.index)
    });
    let mut planes = HalfPlanes::from_iter(others.take(MOST_NEIGHBOURS).map(|other| {
        let room = *around.motor.radius + other.radius + 2.0 * PERSONAL_SPACE;
        HalfPlane::avoiding(level(body.velocity), level(other.position - body.position), level(other.velocity), room)
    }));
    let (is_alone, mut walls) = (planes.is_empty(), 0);
    // Few borders matter, so each is added only once an answer has run into it.
    let mut solve = |wanted: Vec3| loop {
        let velocity = if planes.is_empty() {
            level(wanted)
        } else {
            orca::solve(&planes, walls, level(wanted), top_speed.max(wanted.norm()))
        };
        let velocity = Vec3::new(velocity.x, 0.0, velocity.y);
        let border = ground.and_then(|(surface, spot)| {
            let [from, to] = surface.border_crossed(spot, spot.point + velocity * BORDER_HORIZON)?;
            let inward = left_of(flat_direction(to - from)?);
            Some(HalfPlane::wall(level(inward), (spot.point - from).dot(&inward).max(0.0) / BORDER_HORIZON))
        });
        match border.filter(|_| walls < MOST_WALLS) {
            Some(border) => planes.insert(0, border),
            None => break velocity,
        }
        walls += 1;
    };
    let velocity = solve(wanted);
    // Two who meet exactly head on would each only slow down, so both bear right.
    if !is_alone && velocity.norm() < 0.7 * wanted.norm() {
        solve(wanted - left_of(wanted) * 0.4).cap_magnitude(wanted.norm())
    } else {
        velocity
    }
}

/// Takes out of a velocity the part that would carry a body further off the navmesh.
pub(super) fn confine((surface, spot): (&Surface, Spot), feet: Vec3, velocity: Vec3, dt: f32) -> Vec3 {
    let ahead = feet + flat(velocity) * dt;
    // It mostly stays on the triangle that it is on, which spares a search.
    if surface.over(spot.face, ahead).is_some() {
        return velocity;
    }
    let Some(off) = surface.under(ahead).map(|spot| flat(ahead - spot.point)).filter(|off| off.norm() > LEEWAY) else {
        return velocity;
    };
    flat_direction(off).map_or(velocity, |outward| velocity - outward * velocity.dot(&outward).max(0.0))
}
