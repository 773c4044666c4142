//! How fast a jump leaves the ground.

use super::Surroundings;
use crate::math::{DOWN, UP, Vec3, flat, flat_direction};

/// The least share of a jump's speed that parts the body from rising ground. All of it would throw a
/// runner metres above the top of a ramp.
const PARTING: f32 = 0.75;
/// Where along the way the ground is felt, in metres. It must rise at each, so that a kerb or the last
/// of a ramp is not taken for a hill.
const FEELERS: [f32; 3] = [-0.9, 0.9, 1.8];

/// A runner who is going uphill already rises nearly as fast as a jump does, and so needs more.
pub(super) fn take_off_speed(around: Surroundings, feet: Vec3, velocity: Vec3) -> f32 {
    let jump = around.motor.jump_speed();
    let grade = flat_direction(velocity).filter(|_| jump > 0.0).and_then(|heading| grade(around, feet, heading));
    jump.max(grade.unwrap_or(0.0) * flat(velocity).norm() + PARTING * jump)
}

/// The ground's rise over its run, taken widely enough to see stairs as a slope.
fn grade(around: Surroundings, feet: Vec3, heading: Vec3) -> Option<f32> {
    let (steepest, step) = (libm::tanf(around.motor.max_slope.to_radians()), *around.motor.step_height + 0.05);
    let ground = |distance: f32| {
        let highest = distance.max(0.0) * steepest + step;
        let from = feet + heading * distance + UP * highest;
        // Ground inside or behind a wall is not where it is going.
        let is_open = around.solids.between(around.capsule(feet).center(), from).is_none();
        let hit = around.solids.ray(from, DOWN, distance.abs() * steepest + 2.0 * step);
        hit.filter(|_| is_open).map(|hit| hit.point.y)
    };
    let here = ground(0.0)?;
    FEELERS.into_iter().try_fold(steepest, |least, distance| Some(least.min((ground(distance)? - here) / distance)))
}
