//! Moves a body over the ground: along walls, up steps and slopes, and down them.

use super::{
    SKIN, Surroundings,
    fall::advance,
    ground::{self, Footing},
};
use crate::math::{UP, Vec3, flat_direction};

/// Walks by a level offset. The error is where the body left the ground.
pub(super) fn walk(around: Surroundings, feet: Vec3, support: f32, offset: Vec3) -> Result<Footing, Vec3> {
    let motor = around.motor;
    let reach = *motor.step_height + SKIN + offset.norm() * motor.max_slope.to_radians().tan();
    let (level, blocked) = slide_level(around, feet, offset);
    if blocked && let Some(footing) = step_over(around, feet, support, offset, reach) {
        let gain = |end: Vec3| (end - feet).dot(&offset);
        if gain(footing.feet) >= gain(level) {
            return Ok(footing);
        }
    }
    let settled = ground::settle(around, level, reach);
    settled.filter(|footing| support - footing.support <= reach).ok_or(level)
}

/// Tries the same move a step higher, and comes down on whatever is there.
fn step_over(around: Surroundings, feet: Vec3, support: f32, offset: Vec3, reach: f32) -> Option<Footing> {
    let step = *around.motor.step_height;
    let (lifted, _) = advance(around, feet, UP * (step + SKIN));
    let (moved, _) = slide_level(around, lifted, offset);
    let footing = ground::footing(around, moved, lifted.y - feet.y + reach)?;
    (footing.support - support <= step + 0.005).then_some(footing)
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
