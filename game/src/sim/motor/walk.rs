//! Moves a body over the ground: along walls, up steps and slopes, and down them.

use super::{
    Surroundings,
    fall::advance,
    ground::{self, Footing},
    settings::SKIN,
};
use crate::{
    math::{DOWN, UP, Vec3, flat_direction},
    sim::collision::shapes::Capsule,
};

/// Walks by a level offset, and up a `kerb` even if that is more than a step. The error is where the body
/// left the ground.
pub(super) fn walk(around: Surroundings, feet: Vec3, support: f32, offset: Vec3, kerb: f32) -> Result<Footing, Vec3> {
    let motor = around.motor;
    let reach = *motor.step_height + SKIN + offset.norm() * libm::tanf(motor.max_slope.to_radians());
    let (level, blocked) = slide_level(around, feet, offset);
    if blocked && let Some(footing) = step_over(around, feet, support, offset, motor.step_height.max(kerb), reach) {
        let gain = |end: Vec3| (end - feet).dot(&offset);
        if gain(footing.feet) >= gain(level) {
            return Ok(footing);
        }
    }
    let settled = ground::settle(around, level, reach);
    settled.filter(|footing| support - footing.support <= reach).ok_or(level)
}

/// Tries the same move a step higher, and comes down on whatever is there.
fn step_over(around: Surroundings, feet: Vec3, support: f32, offset: Vec3, step: f32, reach: f32) -> Option<Footing> {
    let lifted_by = |lift: f32| {
        let (lifted, _) = advance(around, feet, UP * lift);
        let (moved, blocked) = slide_level(around, lifted, offset);
        let footing = ground::footing(around, moved, lifted.y - feet.y + reach);
        (footing.filter(|footing| footing.support - support <= step + 0.005), blocked)
    };
    let (high, blocked) = lifted_by(step + SKIN);
    // A whole step up may put the head in a lintel, where the rise that is needed does not.
    let low =
        blocked.then(|| lift_needed(around, feet + offset, step + SKIN)).flatten().and_then(|lift| lifted_by(lift).0);
    let gain = |footing: &Footing| (footing.feet - feet).dot(&offset);
    low.filter(|low| high.is_none_or(|high| gain(low) > gain(&high))).or(high)
}

/// How high the base of the body would rest at a place, if it came down from `most` above it.
fn lift_needed(around: Surroundings, feet: Vec3, most: f32) -> Option<f32> {
    let body = around.capsule(feet + UP * most);
    let hit = around.solids.cast(Capsule::sphere(body.ends[0], body.radius), DOWN, most)?;
    hit.depth.is_none().then_some(most - hit.distance + SKIN / 2.0)
}

/// Slides along whatever is in the way as if it were a vertical wall, and says whether anything was.
fn slide_level(around: Surroundings, mut feet: Vec3, offset: Vec3) -> (Vec3, bool) {
    let mut left = offset;
    let mut blocked = false;
    for _ in 0..3 {
        let (reached, hit) = advance(around, feet, left);
        left -= reached - feet;
        feet = reached;
        let Some(hit) = hit else { break };
        blocked = true;
        let Some(wall) = flat_direction(hit.normal) else { break };
        left -= wall * left.dot(&wall).min(0.0);
        // In a corner the second wall would send the body back the way it came.
        if left.dot(&offset) <= 0.0 {
            break;
        }
    }
    (feet, blocked)
}
