//! Whether the ground between an attacker and its target is clear and unbroken.

use crate::{
    math::{DOWN, UP, Vec3, flat},
    sim::motor::Surroundings,
};

const STRIDE: f32 = 0.2;

/// The ground at a point, if it is within a step and a stride's slope of the point's height.
pub(super) fn ground_at(around: Surroundings, point: Vec3) -> Option<Vec3> {
    let reach = *around.motor.step_height + STRIDE;
    around.solids.ray(point + UP * reach, DOWN, 2.0 * reach).filter(|hit| hit.depth.is_none()).map(|hit| hit.point)
}

/// Whether another body stands between an attacker and its target.
pub fn is_attack_path_taken(around: Surroundings, from: Vec3, to: Vec3) -> bool {
    let radius = *around.motor.radius;
    let Some(direction) = (to - from).try_normalize(1e-3) else { return false };
    let length = ((to - from).norm() - 2.0 * radius).max(0.0);
    around.neighbours.iter().any(|other| {
        let along = (other.position - from).dot(&direction);
        let nearest = from + direction * along.clamp(0.0, length);
        (other.position - to).norm() > 0.2
            && along > other.radius
            && (other.position - nearest).norm() <= 0.7 * radius + other.radius
    })
}

/// Whether the ground between an attacker's feet and its target's is clear and unbroken.
pub fn is_attack_path_clear(around: Surroundings, from: Vec3, to: Vec3) -> bool {
    let (motor, offset) = (around.motor, to - from);
    let Some(direction) = offset.try_normalize(1e-3) else { return true };
    // The target may stand on the very brink, or against a wall, so the path ends short of it.
    let length = (offset.norm() - *motor.radius).max(0.0);
    let mut body = motor.capsule(from).shrunk(0.3 * *motor.radius);
    body.ends[0] = from + UP * (*motor.step_height + *motor.radius).min(body.ends[1].y - from.y);

    let strides = (length / STRIDE).ceil();
    let stride = flat(direction) * length / strides.max(1.0);
    let end = || (0..strides as u32).try_fold(from, |point, _| ground_at(around, point + stride));
    !is_attack_path_taken(around, from, to)
        && around.solids.cast(body, direction, length).is_none()
        && end().is_some_and(|end| (end.y - to.y).abs() < *motor.step_height + *motor.radius)
}

/// Whether a target on other ground, such as a crate or a ledge, can be struck from where the attacker stands. `reach` is
/// the length of its weapon.
pub fn is_perch_in_reach(around: Surroundings, from: Vec3, to: Vec3, reach: f32) -> bool {
    let (offset, height) = (to - from, *around.motor.height);
    offset.y.abs() > *around.motor.step_height
        && (-0.45 * height - 0.3 * reach..0.6 * height + 0.25 * reach).contains(&offset.y)
        && flat(offset).norm() < 0.65 * height + 0.5 * reach
        && around.solids.between(from + UP * height / 2.0, to + UP * height / 2.0).is_none()
        && !is_attack_path_taken(around, from, to)
}
