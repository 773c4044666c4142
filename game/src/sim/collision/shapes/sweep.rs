//! Sweeps a capsule against any convex shape that can say how near it is.
//!
//! The engine's general solver drifts with the size of what it meets, by 2 cm on a 100 m floor, and
//! its normals by tens of degrees on a long triangle. A character shows that as bobbing, catching and
//! false footing, and a probe as a wrong verdict.

use super::{Capsule, Hit};
use crate::{math::Vec3, sim::Id};
use fyrox::core::algebra::Matrix3;
use glam::Vec3A;
use parry3d::bounding_volume::Aabb;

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
    pub fn corridor(&self) -> Corridor {
        let origin = self.capsule.center();
        let rounding = 1e-3 + 4.0 * f32::EPSILON * origin.amax();
        let half_size = (self.capsule.ends[1] - origin).abs().add_scalar(self.capsule.radius + rounding);
        Corridor::new(origin, half_size, self.direction)
    }
}

/// A sweep's bounding box on its way, to rule out what it cannot meet. This is the hottest test of all, so it is in
/// vector registers.
pub(crate) struct Corridor {
    origin: Vec3A,
    half_size: Vec3A,
    per_metre: Vec3A,
}

fn wide(vector: Vec3) -> Vec3A {
    Vec3A::from_array(vector.into())
}

impl Corridor {
    fn new(origin: Vec3, half_size: Vec3, direction: Vec3) -> Self {
        let per_metre = wide(direction).abs().max(Vec3A::splat(1e-12)).copysign(wide(direction)).recip();
        Self { origin: wide(origin), half_size: wide(half_size), per_metre }
    }

    /// The same in a space that begins at `origin`, with its lengths still in the world's metres.
    pub fn seen_from(&self, origin: Vec3, inverse: &Matrix3<f32>) -> Self {
        let narrow = |vector: Vec3A| Vec3::from(vector.to_array());
        let offset = narrow(self.origin) - origin;
        let half_size = narrow(self.half_size).add_scalar(8.0 * f32::EPSILON * offset.amax());
        Self::new(inverse * offset, inverse.abs() * half_size, inverse * narrow(self.per_metre.recip()))
    }

    /// Whether its first `length` metres touch a box that is square to the axes.
    pub fn meets(&self, center: Vec3, half_size: Vec3, length: f32) -> bool {
        self.meets_bounds(&Aabb::from_half_extents(center.into(), half_size.into()), length)
    }

    #[inline]
    pub fn meets_bounds(&self, bounds: &Aabb, length: f32) -> bool {
        let low = (Vec3A::from(bounds.mins) - self.origin - self.half_size) * self.per_metre;
        let high = (Vec3A::from(bounds.maxs) - self.origin + self.half_size) * self.per_metre;
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(length)
    }
}

/// Keeps the hit that matters: the nearest, or else the deepest. The order of the offers does not count.
pub(crate) fn keep_first(best: &mut Option<Hit>, hit: Option<Hit>) {
    let rank = |hit: &Hit| (hit.distance - hit.depth.unwrap_or(0.0), hit.collider.index());
    if let Some(hit) = hit.filter(|hit| best.is_none_or(|best| rank(hit) < rank(&best))) {
        *best = Some(hit);
    }
}
