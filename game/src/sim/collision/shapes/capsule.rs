//! What is cast, and what a cast finds.

use crate::{math::Vec3, sim::Id};
use parry3d::{
    math::Pose,
    query::{Ray, RayCast, intersection_test},
};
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

    /// How far a ray goes before it meets the capsule.
    pub fn ray_distance(self, origin: Vec3, direction: Vec3, length: f32) -> Option<f32> {
        self.seen_from(origin).cast_local_ray(&Ray::new(Vec3::zeros().into(), direction.into()), length, true)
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
