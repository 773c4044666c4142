//! Finds the way out for a body that is inside something.

use super::{SKIN, Surroundings};
use crate::{
    math::{UP, Vec3, forward},
    world::{Capsule, Hit},
};
use std::f32::consts::TAU;

/// How fast a body leaves an overlap, in metres a second.
pub(super) const SPEED: f32 = 6.0;
/// An overlap this slight is corrected without stopping the body.
pub(super) const SHALLOW: f32 = 0.15;
const DIRECTIONS: usize = 12;

/// The nearest free place, if the body is inside something.
pub(super) fn refuge(around: Surroundings, feet: Vec3) -> Option<Vec3> {
    let overlap = overlap(around, feet)?;
    let found = pushed_out(around, feet, overlap).or_else(|| searched(around, feet));
    // Buried deeper than the search goes, it rises until it can see a way out.
    Some(found.unwrap_or(feet + UP))
}

/// What the body is inside, if solids hold it there from two sides.
pub(super) fn vice(around: Surroundings, feet: Vec3) -> Option<Hit> {
    overlap(around, feet).filter(|&hit| pushed_out(around, feet, hit).is_none())
}

fn overlap(around: Surroundings, feet: Vec3) -> Option<Hit> {
    around.solids.overlap(around.capsule(feet).shrunk(0.003))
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
fn searched(around: Surroundings, feet: Vec3) -> Option<Vec3> {
    let level = (0..DIRECTIONS).map(|index| forward(index as f32 * TAU / DIRECTIONS as f32));
    let raised = level.clone().map(|direction| (direction + UP).normalize());
    let lowered = level.clone().map(|direction| (direction - UP).normalize());
    let directions = level.chain([UP]).chain(raised).chain(lowered).chain([-UP]);
    (1..=30)
        .flat_map(|ring| directions.clone().map(move |direction| feet + direction * (0.1 * ring as f32)))
        .find(|&place| overlap(around, place).is_none() && !crosses_a_wall(around, feet, place))
}

/// Looking back from the refuge, the first solid must be one that the body's middle is inside.
fn crosses_a_wall(around: Surroundings, feet: Vec3, place: Vec3) -> bool {
    let middle = UP * around.height / 2.0;
    let Some(seen) = around.solids.between(place + middle, feet + middle) else { return false };
    let holder = around.solids.overlap(Capsule::sphere(feet + middle, 0.01));
    holder.is_none_or(|holder| holder.collider != seen.collider)
}
