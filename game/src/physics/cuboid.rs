//! Sweeps a capsule against a cuboid exactly.
//!
//! The engine's general solver drifts with the cuboid's size, by 2 cm on a 100 m floor, which a
//! character shows as bobbing and a probe as a wrong verdict.

use super::{Capsule, Hit, collider_frame};
use crate::math::{Frame, Vec3, place, unplace};
use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
};

const TOUCHING: f32 = 1e-4;
const MOST_STEPS: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Cuboid {
    pub collider: Handle<Node>,
    pub frame: Frame,
    pub half_size: Vec3,
}

impl Cuboid {
    pub fn of(graph: &Graph, collider: &Collider) -> Option<Self> {
        let ColliderShape::Cuboid(shape) = collider.shape() else { return None };
        Some(Self {
            collider: collider.handle(),
            frame: collider_frame(graph, collider),
            half_size: shape.half_extents.abs(),
        })
    }

    /// With `stop_inside` off, an overlap at the start counts only if the move deepens it.
    pub fn sweep(&self, capsule: Capsule, direction: Vec3, length: f32, stop_inside: bool) -> Option<Hit> {
        let ends = capsule.ends.map(|end| unplace(&self.frame, end));
        let heading = self.frame.rotation.inverse() * direction;
        let mut distance = 0.0;
        for step in 0..MOST_STEPS {
            let (point, normal, separation) = self.nearest(ends.map(|end| end + heading * distance));
            let gap = separation - capsule.radius;
            let inside = step == 0 && gap < -TOUCHING;
            let closing = -heading.dot(&normal);
            // Both shapes are convex, so a gap that is not closing never will.
            if closing <= TOUCHING && !(inside && stop_inside) {
                return None;
            }
            if gap <= TOUCHING || step + 1 == MOST_STEPS {
                return Some(Hit {
                    collider: self.collider,
                    distance,
                    point: place(&self.frame, point),
                    normal: self.frame.rotation * normal,
                    depth: inside.then_some(-gap),
                });
            }
            distance += gap / closing;
            if distance > length {
                return None;
            }
        }
        None
    }

    /// Whether it may be within some distance of a point.
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        (point - self.frame.translation.vector).norm() <= self.half_size.norm() + distance
    }

    fn clamp(&self, point: Vec3) -> Vec3 {
        point.sup(&-self.half_size).inf(&self.half_size)
    }

    /// The cuboid's point nearest to a segment, the way out from it, and the signed distance.
    fn nearest(&self, [start, end]: [Vec3; 2]) -> (Vec3, Vec3, f32) {
        let on_segment = start + (end - start) * self.nearest_share(start, end - start);
        let point = self.clamp(on_segment);
        let separation = (on_segment - point).norm();
        if separation > TOUCHING {
            return (point, (on_segment - point) / separation, separation);
        }
        let mut way_out = (Vec3::y(), f32::INFINITY);
        for axis in 0..3 {
            for sign in [1.0, -1.0] {
                let depth = self.half_size[axis] - (sign * start[axis]).min(sign * end[axis]);
                if depth < way_out.1 {
                    way_out = (Vec3::ith(axis, sign), depth);
                }
            }
        }
        (point, way_out.0, -way_out.1)
    }

    /// The squared distance has a slope that rises along the segment and is linear between the
    /// planes of the faces, so its zero is found between two crossings.
    fn nearest_share(&self, start: Vec3, along: Vec3) -> f32 {
        let sample = |share: f32| {
            let point = start + along * share;
            (share, (point - self.clamp(point)).dot(&along))
        };
        let mut low = sample(0.0);
        if low.1 >= 0.0 {
            return 0.0;
        }
        let mut high = sample(1.0);
        if high.1 <= 0.0 {
            return 1.0;
        }
        for axis in 0..3 {
            for plane in [-self.half_size[axis], self.half_size[axis]] {
                let share = (plane - start[axis]) / along[axis];
                if share > low.0 && share < high.0 {
                    let crossing = sample(share);
                    *(if crossing.1 < 0.0 { &mut low } else { &mut high }) = crossing;
                }
            }
        }
        low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{DOWN, UP};

    fn floor(half_width: f32) -> Cuboid {
        Cuboid {
            collider: Handle::NONE,
            frame: Frame::translation(0.0, -0.5, 0.0),
            half_size: Vec3::new(half_width, 0.5, half_width),
        }
    }

    #[test]
    fn a_drop_onto_a_kilometre_of_floor_is_exact() {
        let ball = Capsule::sphere(Vec3::new(312.0, 0.32, -77.0), 0.3);
        let hit = floor(500.0).sweep(ball, DOWN, 1.0, true).unwrap();
        assert!((hit.distance - 0.02).abs() < 1e-5);
        assert_eq!(hit.normal, UP);
    }

    #[test]
    fn a_slanted_capsule_meets_an_edge_with_its_side() {
        let ends = [Vec3::new(0.0, 2.0, 0.0), Vec3::new(2.0, 0.0, 0.0)];
        let hit = floor(1.0).sweep(Capsule { ends, radius: 0.1 }, DOWN, 2.0, true).unwrap();
        assert!((hit.point - Vec3::x()).norm() < 1e-4);
        assert!((hit.distance - (1.0 - 0.1 * 2f32.sqrt())).abs() < 1e-3);
    }

    #[test]
    fn an_overlap_lets_a_body_leave_but_stops_a_probe() {
        let ball = Capsule::sphere(Vec3::new(0.0, 0.25, 0.0), 0.3);
        assert_eq!(floor(1.0).sweep(ball, UP, 1.0, false), None);
        let depth = floor(1.0).sweep(ball, UP, 1.0, true).unwrap().depth.unwrap();
        assert!((depth - 0.05).abs() < 1e-5);
    }
}
