//! Finds the way out for a body that is inside something.

use super::{Surroundings, settings::SKIN};
use crate::{
    math::{UP, Vec3, forward},
    sim::{
        Id,
        collision::{
            Solids,
            shapes::{Capsule, Hit},
        },
    },
};
use std::f32::consts::TAU;

/// How fast a body leaves an overlap, in metres a second.
pub(super) const SPEED: f32 = 6.0;
/// An overlap this slight is corrected without stopping the body.
pub(super) const SHALLOW: f32 = 0.15;
const DIRECTIONS: usize = 12;

/// The nearest free place, if the body is inside something.
pub(super) fn depenetration_target(around: Surroundings, feet: Vec3) -> Option<Vec3> {
    let overlap = overlap(around, feet)?;
    let found = pushed_out(around, feet, overlap).or_else(|| searched(around, feet, overlap.collider));
    // Buried deeper than the search goes, it rises until it can see a way out.
    Some(found.unwrap_or(feet + UP))
}

/// What the body is inside, if solids hold it there from two sides.
pub(super) fn crush_contact(around: Surroundings, feet: Vec3) -> Option<Hit> {
    overlap(around, feet).filter(|&hit| pushed_out(around, feet, hit).is_none())
}

/// A loose body that has flown into it is for the physics to throw back.
fn overlap(around: Surroundings, feet: Vec3) -> Option<Hit> {
    let (solids, capsule) = (around.solids, around.capsule(feet).shrunk(0.003));
    let hit = solids.overlap(capsule)?;
    match solids.collider(hit.collider) {
        Some(collider) if collider.is_flying_loose() => solids.without(hit.collider).overlap(capsule),
        _ => Some(hit),
    }
}

fn pushed_out(around: Surroundings, start: Vec3, mut hit: Hit) -> Option<Vec3> {
    let mut feet = start;
    for _ in 0..4 {
        feet += hit.normal * (hit.depth? + SKIN / 2.0);
        match overlap(around, feet) {
            Some(next) => hit = next,
            None => return ((feet - start).norm() < *around.motor.radius).then_some(feet),
        }
    }
    None
}

/// Pushing fails between two solids, such as a crate and the floor, so rings are tried outward.
fn searched(around: Surroundings, feet: Vec3, squeezer: Id) -> Option<Vec3> {
    let level = (0..DIRECTIONS).map(|index| forward(index as f32 * TAU / DIRECTIONS as f32));
    let raised = level.clone().map(|direction| (direction + UP).normalize());
    let lowered = level.clone().map(|direction| (direction - UP).normalize());
    let directions = level.chain([UP]).chain(raised).chain(lowered).chain([-UP]);
    let places =
        (1..=30).flat_map(|ring| directions.clone().map(move |direction| feet + direction * (0.1 * ring as f32)));
    let (middle, [foot, head]) = (UP * around.height / 2.0, around.capsule(Vec3::zeros()).ends);
    let trunk = around.capsule(feet).shrunk(0.4 * *around.motor.radius);
    let held = around.solids.overlap(trunk);
    let rest = held.map_or(around.solids, |hit| around.solids.without(hit.collider));
    let is_roomy = |place: &Vec3| rest.cast(trunk, (place - feet).normalize(), (place - feet).norm()).is_none();
    // What squeezes it may have stopped by now. Whatever else stands still, such as a shut door, is part of the level.
    let others = if around.solids.has_ever_moved(squeezer) { around.solids.without(squeezer) } else { around.solids };
    let is_past_movers = |place: &Vec3| held.is_none() && others.slide_among_still(trunk, place - feet).is_none();
    // What it is in may hide a wall that it lies across, and a beam may be in the way.
    let is_clear = |place: &Vec3| {
        [foot, middle, head].into_iter().all(|up| {
            let rest = holder(around.solids, feet + up).map_or(around.solids, |holder| around.solids.without(holder));
            is_open(rest, feet + up, place + up)
        })
    };
    // With no roomy way out, it passes what squeezes it sooner than it cuts through the level.
    let (mut past_movers, mut clear, mut open) = (None, None, None);
    for place in places.filter(|&place| overlap(around, place).is_none()) {
        if is_open(around.solids, feet + middle, place + middle) {
            if is_roomy(&place) {
                return Some(place);
            }
            clear = clear.or_else(|| Some(place).filter(is_clear));
            open = open.or(Some(place));
        }
        past_movers = past_movers.or_else(|| Some(place).filter(is_past_movers));
    }
    past_movers.or(clear).or(open)
}

/// Looking back from a depenetration target, the first solid must be one that a point of the body is inside.
fn is_open(solids: Solids, point: Vec3, depenetration_target: Vec3) -> bool {
    solids.between(depenetration_target, point).is_none_or(|seen| Some(seen.collider) == holder(solids, point))
}

fn holder(solids: Solids, point: Vec3) -> Option<Id> {
    Some(solids.overlap(Capsule::sphere(point, 0.01))?.collider)
}
