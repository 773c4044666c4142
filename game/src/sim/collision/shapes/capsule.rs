//! What is cast, and what a cast finds.

use crate::{math::Vec3, sim::Id};
use parry3d::{math::Pose, query::intersection_test};
use serde::{Deserialize, Serialize};

/// The one shape that the kit casts. With both ends at one point it is a sphere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    /// The centres of its two caps.
    pub ends: [Vec3; 2],
    /// Its radius.
    pub radius: f32,
}

impl Capsule {
    /// A sphere.
    pub fn sphere(center: Vec3, radius: f32) -> Self {
        Self { ends: [center; 2], radius }
    }

    /// The point midway between its ends.
    pub fn center(&self) -> Vec3 {
        (self.ends[0] + self.ends[1]) / 2.0
    }

    /// The same capsule somewhere else.
    pub fn moved(self, offset: Vec3) -> Self {
        Self { ends: self.ends.map(|end| end + offset), ..self }
    }

    /// Whether it touches another.
    pub fn touches(self, other: Self) -> bool {
        let (origin, unmoved) = (self.center(), Pose::IDENTITY);
        intersection_test(&unmoved, &self.seen_from(origin), &unmoved, &other.seen_from(origin)).unwrap_or(false)
    }

    /// How far a ray goes before it meets the capsule. It is solved exactly, since Parry's search can miss a thin one through its middle.
    pub fn ray_distance(self, origin: Vec3, direction: Vec3, length: f32) -> Option<f32> {
        let entry = |center: Vec3, way: Vec3| {
            let (way, pace) = (way.try_normalize(1e-6)?, way.norm());
            let along = center.dot(&way);
            let half = (self.radius * self.radius - (center - way * along).norm_squared()).sqrt();
            (along + half >= 0.0).then(|| (along - half).max(0.0) / pace)
        };
        let [start, end] = self.ends.map(|end| end - origin);
        let side = (end - start).try_normalize(1e-6).and_then(|axis| {
            let across = |vector: Vec3| vector - axis * vector.dot(&axis);
            let is_between =
                |&distance: &f32| (start.dot(&axis)..=end.dot(&axis)).contains(&(direction.dot(&axis) * distance));
            entry(across(start), across(direction)).filter(is_between)
        });
        let entries = [entry(start, direction), entry(end, direction), side].into_iter().flatten();
        entries.reduce(f32::min).filter(|&distance| distance <= length)
    }

    fn seen_from(self, origin: Vec3) -> parry3d::shape::Capsule {
        let [start, end] = self.ends.map(|end| (end - origin).into());
        parry3d::shape::Capsule::new(start, end, self.radius)
    }

    /// The same capsule, thinner all round.
    pub fn shrunk(self, by: f32) -> Self {
        Self { radius: self.radius - by, ..self }
    }
}

/// Where a cast met a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider's node.
    pub collider: Id,
    /// How far the cast travelled.
    pub distance: f32,
    /// The point of contact, on the solid.
    pub point: Vec3,
    /// The direction out of the solid.
    pub normal: Vec3,
    /// How deep in the solid the cast started, if it did.
    pub depth: Option<f32>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_at_any_point_of_its_axis_meets_its_surface_and_one_beside_it_does_not() {
        for step in 0..4000u16 {
            let wave = |rate: f32| libm::sinf(f32::from(step) * rate);
            let start = Vec3::new(wave(1.1), wave(1.7), 2.0 + 0.02 * f32::from(step));
            let axis = Vec3::new(wave(2.3), wave(2.9), wave(3.1)) * f32::from(step % 3) / 4.0;
            let capsule = Capsule { ends: [start, start + axis], radius: 0.12 };
            let direction = (start + axis * wave(0.7).abs()).normalize();
            let point = direction * capsule.ray_distance(Vec3::zeros(), direction, 100.0).unwrap();
            let share = ((point - start).dot(&axis) / axis.norm_squared().max(1e-9)).clamp(0.0, 1.0);
            assert!(((point - start - axis * share).norm() - 0.12).abs() < 1e-3, "{step}");
            assert_eq!(capsule.ray_distance(Vec3::zeros(), -direction, 100.0), None);
            assert_eq!(capsule.ray_distance(Vec3::zeros(), direction, point.norm() - 0.01), None);
            assert_eq!(capsule.ray_distance(start, direction, 100.0), Some(0.0));
            let beside = direction.cross(&if step % 3 == 0 { Vec3::x() } else { axis }).normalize() * 0.125;
            assert_eq!(capsule.ray_distance(beside, direction, 100.0), None, "{step}");
        }
    }
}
