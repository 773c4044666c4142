//! Whether an attacker can step up to its target, or strike it from where it stands.

use super::Strike;
use crate::{
    math::{DOWN, UP, Vec3, flat, flat_direction},
    sim::{character::Target, collision::shapes::Capsule, motor::Surroundings},
};

const STRIDE: f32 = 0.2;
/// A slot in the ground that is less than twice this share of the body's radius wide is as good as none.
const SOLE: f32 = 0.45;
/// A blow from a stand must reach this far into its victim, in metres.
const LEAST_DEPTH: f32 = 0.15;

/// The ground at a point, if it is within a step and a stride's slope of the point's height.
fn ground_at(around: Surroundings, point: Vec3, sole: f32) -> Option<Vec3> {
    let reach = *around.motor.step_height + STRIDE;
    let beside = || around.solids.cast(Capsule::sphere(point + UP * (reach + sole), sole), DOWN, 2.0 * reach);
    let hit = around.solids.ray(point + UP * reach, DOWN, 2.0 * reach).or_else(|| (sole > 0.0).then(beside)?);
    hit.filter(|hit| hit.depth.is_none()).map(|hit| flat(point) + UP * hit.point.y)
}

/// Whether a body can go by an offset and still be well short of any brink.
pub(super) fn has_ground_ahead(around: Surroundings, feet: Vec3, offset: Vec3) -> bool {
    let (radius, direction) = (*around.motor.radius, flat_direction(offset).unwrap_or_default());
    [0.0, SOLE]
        .into_iter()
        .any(|sole| ground_at(around, feet + offset + direction * (0.7 + sole) * radius, sole * radius).is_some())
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
    let end = || (0..strides as u32).try_fold(from, |point, _| ground_at(around, point + stride, SOLE * *motor.radius));
    !is_attack_path_taken(around, from, to)
        && around.solids.cast(body, direction, length).is_none()
        && end().is_some_and(|end| (end.y - to.y).abs() < *motor.step_height + *motor.radius)
}

/// Whether an attack strikes a target from where the attacker stands, whatever the ground between them: over a slot, under a
/// roof, or up at a crate or a ledge.
pub fn is_in_reach(around: Surroundings, from: Vec3, target: &Target, strike: &Strike) -> bool {
    let (offset, height) = (target.feet - from, *around.motor.height);
    let radius = target.body.map_or(0.0, |body| body.radius);
    let is_near = if offset.y.abs() <= *around.motor.step_height {
        flat(offset).norm() < strike.reach + radius - LEAST_DEPTH
    } else {
        // A blow that is raised or lowered falls shorter.
        let weapon = strike.weapon_length;
        (-0.45 * height - 0.3 * weapon..0.6 * height + 0.25 * weapon).contains(&offset.y)
            && flat(offset).norm() < 0.65 * height + 0.5 * weapon
    };
    is_near
        && around.solids.between(from + UP * height / 2.0, target.feet + UP * target.height.min(height) / 2.0).is_none()
}
