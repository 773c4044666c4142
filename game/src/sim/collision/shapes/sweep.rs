//! Sweeps a capsule against any convex shape that can say how near it is.
//!
//! The engine's general solver drifts with the size of what it meets, by 2 cm on a 100 m floor, and
//! its normals by tens of degrees on a long triangle. A character shows that as bobbing, catching and
//! false footing, and a probe as a wrong verdict.

use super::{Capsule, Hit, tree::Corridor};
use crate::{
    math::{Vec3, wide},
    sim::Id,
};
use fyrox::core::algebra::Matrix3;
use glam::Vec3A;

/// An overlap no deeper than this is only a touch.
pub(super) const TOUCHING: f32 = 1e-4;
const MOST_STEPS: usize = 24;

/// A capsule on its way. Without a radius it is a ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub capsule: Capsule,
    pub direction: Vec3,
    pub length: f32,
    /// With this off, an overlap at the start counts only if the move deepens it.
    pub stop_inside: bool,
}

/// The point of a shape that is nearest to a capsule's axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub point: Vec3,
    /// The way out of the shape.
    pub normal: Vec3,
    /// The axis's distance from it, negative inside.
    pub separation: f32,
}

impl Sweep {
    pub fn is_ray(&self) -> bool {
        self.capsule.radius <= 0.0
    }

    /// `nearest` looks from some distance along the way. A gap of `precision` counts as closed.
    pub fn against(&self, precision: f32, nearest: impl Fn(f32) -> Nearest) -> Option<Hit> {
        let mut distance = 0.0;
        for step in 0..MOST_STEPS {
            let Nearest { point, normal, separation } = nearest(distance);
            let gap = separation - self.capsule.radius;
            let inside = step == 0 && gap < -TOUCHING;
            let closing = -self.direction.dot(&normal);
            // Both shapes are convex, so a gap that is not closing never will.
            if closing <= TOUCHING && !(inside && self.stop_inside) {
                return None;
            }
            if gap <= precision || step + 1 == MOST_STEPS {
                return Some(Hit { collider: Id::NONE, distance, point, normal, depth: inside.then_some(-gap) });
            }
            distance += gap / closing;
            if distance > self.length {
                return None;
            }
        }
        None
    }

    /// The space that it passes through.
    #[inline]
    pub fn corridor(&self) -> Corridor {
        let [low, high] = self.capsule.ends.map(wide);
        let origin = (low + high) / 2.0;
        let rounding = 1e-3 + 4.0 * f32::EPSILON * origin.abs().max_element();
        Corridor::new(origin, (high - origin).abs() + (self.capsule.radius + rounding), wide(self.direction))
    }
}

impl Corridor {
    /// The same in a space that begins at `origin`, with its lengths still in the world's metres.
    pub fn seen_from(&self, origin: Vec3, inverse: &Matrix3<f32>) -> Self {
        let narrow = |vector: Vec3A| Vec3::from(vector.to_array());
        let offset = narrow(self.origin) - origin;
        let half_size = narrow(self.half_size).add_scalar(8.0 * f32::EPSILON * offset.amax());
        Self::new(
            wide(inverse * offset),
            wide(inverse.abs() * half_size),
            wide(inverse * narrow(self.per_metre.recip())),
        )
    }
}

/// Keeps the hit that matters: the nearest, or else the deepest. The order of the offers does not count.
pub(crate) fn keep_first(best: &mut Option<Hit>, hit: Option<Hit>) {
    let rank = |hit: &Hit| (hit.distance - hit.depth.unwrap_or(0.0), hit.collider.index());
    if let Some(hit) = hit.filter(|hit| best.is_none_or(|best| rank(hit) < rank(&best))) {
        *best = Some(hit);
    }
}
