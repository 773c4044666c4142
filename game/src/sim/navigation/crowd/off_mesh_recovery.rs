//! Finds the way back to the navmesh from a place that is too tight to be in it.

use crate::{
    math::{Vec3, flat, forward},
    sim::{
        motor::{Body, Mode, Surroundings},
        navigation::path::Navmesh,
    },
};
use fyrox::fxhash::FxHashSet;
use std::f32::consts::FRAC_PI_4;

/// It tries steps of this many metres, and places that share a cell of the second size are one.
const STRIDE: f32 = 0.2;
const CELL: f32 = 0.12;
/// Anywhere with more places than this is too large to search.
const MOST_PLACES: usize = 400;

/// A place off the navmesh, from which a solid is in the way of the straight walk onto it.
pub(crate) enum OffMeshRecovery {
    /// The steps of a walk that gets there.
    Open(Vec<Vec3>),
    Shut,
}

impl OffMeshRecovery {
    /// The one that a body stands in, if it does. The motor itself tries the steps, so that it finds any gap that the
    /// body can slide through.
    pub fn of(body: &Body, around: Surroundings, navmesh: &Navmesh) -> Option<Self> {
        let (around, surface) = (around.alone(), &navmesh.surface);
        let is_out = |body: &Body| {
            let (motor, feet) = (around.motor, body.position);
            let deepest = if body.mode == Mode::Walking { 0.0 } else { navmesh.terms.limits.max_drop };
            let spot = surface.locate(feet, CELL / 2.0, [deepest.max(*motor.step_height), *motor.step_height]);
            spot.is_some_and(|spot| motor.damage_of_fall(feet.y - spot.point.y) == 0)
        };
        if !body.is_standing() || is_out(body) {
            return None;
        }
        let step = |mut body: Body, offset: Vec3| {
            body.follow(around, body.position + offset, body.yaw, 1.0);
            body
        };
        let goal = surface.under(body.position).or_else(|| navmesh.way_on(body.position))?.point;
        let straight = |body: &Body| {
            let next = step(*body, flat(goal - body.position).cap_magnitude(STRIDE));
            (flat(goal - next.position).norm() < flat(goal - body.position).norm() - 0.01).then_some(next)
        };
        let mut walk = std::iter::successors(Some(*body), straight).take(MOST_PLACES);
        if walk.any(|body| body.mode != Mode::Walking || is_out(&body)) {
            return None;
        }
        let cell = |body: &Body| (body.position / CELL).map(|own| own.round() as i32);
        let (mut places, mut seen) = (vec![(*body, None)], FxHashSet::from_iter([cell(body)]));
        for index in 0..MOST_PLACES {
            let Some(&(from, _)) = places.get(index) else { return Some(Self::Shut) };
            for next in (0..8u8).map(|eighth| step(from, forward(f32::from(eighth) * FRAC_PI_4) * STRIDE)) {
                if is_out(&next) {
                    let back = std::iter::successors(Some((next, Some(index))), |(_, parent)| Some(places[(*parent)?]));
                    let mut way = Vec::from_iter(back.map(|(body, _)| body.position));
                    way.pop();
                    way.reverse();
                    return Some(Self::Open(way));
                }
                if next.mode == Mode::Walking && seen.insert(cell(&next)) {
                    places.push((next, Some(index)));
                }
            }
        }
        None
    }
}
