//! The primitive colliders.

use super::{
    Capsule, Hit, Sweep,
    sweep::{Nearest, TOUCHING},
};
use crate::{
    math::{Isometry, UP, Vec3, place, unplace},
    sim::Id,
};
use parry3d::{
    query::Ray,
    shape::{self, Shape, SharedShape},
};

/// A solid shape in a frame of its own.
#[derive(Clone, Debug)]
pub(crate) enum Convex {
    Cuboid(Cuboid),
    Round(SharedShape),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuboid {
    pub half_size: Vec3,
}

impl Convex {
    pub fn with_shape<T>(&self, look: impl FnOnce(&dyn Shape) -> T) -> T {
        match self {
            Self::Cuboid(cuboid) => look(&shape::Cuboid::new(cuboid.half_size.into())),
            Self::Round(shape) => look(&*shape.0),
        }
    }

    pub fn sweep(&self, frame: &Isometry, sweep: &Sweep) -> Option<Hit> {
        let ends = sweep.capsule.ends.map(|end| unplace(frame, end));
        let direction = frame.rotation.inverse() * sweep.direction;
        let local = Sweep { capsule: Capsule { ends, ..sweep.capsule }, direction, ..*sweep };
        let axis_at = |distance: f32| ends.map(|end| end + direction * distance);
        let hit = match self {
            _ if sweep.is_ray() => self.with_shape(|shape| ray(shape, &local)),
            Self::Cuboid(cuboid) => local.against(TOUCHING, |distance| cuboid.nearest(axis_at(distance))),
            Self::Round(shape) => local.against(TOUCHING, |distance| nearest_of_round(&*shape.0, axis_at(distance))),
        }?;
        Some(Hit { point: place(frame, hit.point), normal: frame.rotation * hit.normal, ..hit })
    }
}

fn ray(shape: &dyn Shape, ray: &Sweep) -> Option<Hit> {
    let origin = ray.capsule.center();
    let found =
        shape.cast_local_ray_and_get_normal(&Ray::new(origin.into(), ray.direction.into()), ray.length, true)?;
    let (distance, normal) = (found.time_of_impact, Vec3::from(found.normal));
    Some(Hit {
        collider: Id::NONE,
        distance,
        point: origin + ray.direction * distance,
        normal: normal * -normal.dot(&ray.direction).signum(),
        depth: (distance == 0.0).then_some(0.0),
    })
}

/// The distance from a convex shape falls and then rises along a segment, so halving finds the least.
fn nearest_of_round(shape: &dyn Shape, [start, end]: [Vec3; 2]) -> Nearest {
    const HALVINGS: usize = 14;
    let from = |share: f32| {
        let on_axis = start.lerp(&end, share);
        let surface = shape.project_local_point(on_axis.into(), false);
        let (point, side) = (Vec3::from(surface.point), if surface.is_inside { -1.0 } else { 1.0 });
        let away = on_axis - point;
        Nearest { point, normal: away.try_normalize(1e-7).map_or(UP, |way| way * side), separation: away.norm() * side }
    };
    let goes_on_falling = |share: f32| from(share).normal.dot(&(end - start)) < -1e-6;
    if !goes_on_falling(0.0) {
        return from(0.0);
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(low, high);
        *(if goes_on_falling(middle) { &mut low } else { &mut high }) = middle;
    }
    from(high)
}

impl Cuboid {
    fn clamp(&self, point: Vec3) -> Vec3 {
        point.sup(&-self.half_size).inf(&self.half_size)
    }

    fn nearest(&self, [start, end]: [Vec3; 2]) -> Nearest {
        let on_segment = start + (end - start) * self.nearest_share(start, end - start);
        let point = self.clamp(on_segment);
        let separation = (on_segment - point).norm();
        if separation > TOUCHING {
            return Nearest { point, normal: (on_segment - point) / separation, separation };
        }
        let mut way_out = Nearest { point, normal: UP, separation: f32::NEG_INFINITY };
        for axis in 0..3 {
            for sign in [1.0, -1.0] {
                let separation = (sign * start[axis]).min(sign * end[axis]) - self.half_size[axis];
                if separation > way_out.separation {
                    way_out = Nearest { point, normal: Vec3::ith(axis, sign), separation };
                }
            }
        }
        way_out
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
    use crate::math::DOWN;

    /// Sweeps against a floor whose top is at height 0.
    fn sweep(floor: Convex, capsule: Capsule, direction: Vec3, stop_inside: bool) -> Option<Hit> {
        let sweep = Sweep { capsule, direction, length: 2.0, stop_inside };
        floor.sweep(&Isometry::translation(0.0, -0.5, 0.0), &sweep)
    }

    fn slab(half_width: f32) -> Convex {
        Convex::Cuboid(Cuboid { half_size: Vec3::new(half_width, 0.5, half_width) })
    }

    #[test]
    fn a_drop_onto_a_kilometre_of_floor_is_exact() {
        let ball = Capsule::sphere(Vec3::new(312.0, 0.32, -77.0), 0.3);
        for floor in [slab(500.0), Convex::Round(SharedShape::cylinder(0.5, 500.0))] {
            let hit = sweep(floor, ball, DOWN, true).unwrap();
            assert!((hit.distance - 0.02).abs() < 1e-5);
            assert_eq!(hit.normal, UP);
        }
    }

    #[test]
    fn a_slanted_capsule_meets_an_edge_with_its_side() {
        let ends = [Vec3::new(0.0, 2.0, 0.0), Vec3::new(2.0, 0.0, 0.0)];
        for floor in [slab(1.0), Convex::Round(SharedShape::cylinder(0.5, 1.0))] {
            let hit = sweep(floor, Capsule { ends, radius: 0.1 }, DOWN, true).unwrap();
            assert!((hit.point - Vec3::x()).norm() < 1e-4);
            assert!((hit.distance - (1.0 - 0.1 * 2f32.sqrt())).abs() < 1e-3);
        }
    }

    #[test]
    fn an_overlap_lets_a_body_leave_but_stops_a_probe() {
        let ball = Capsule::sphere(Vec3::new(0.0, 0.25, 0.0), 0.3);
        assert_eq!(sweep(slab(1.0), ball, UP, false), None);
        let depth = sweep(slab(1.0), ball, UP, true).unwrap().depth.unwrap();
        assert!((depth - 0.05).abs() < 1e-5);
    }
}
