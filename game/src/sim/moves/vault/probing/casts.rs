//! The casts of one probe.

use super::{Cast, ProbeRecord, Refusal, Stage};
use crate::{
    math::{Vec3, flat_direction},
    sim::{
        collision::{
            NodeName, Solids,
            shapes::{Capsule, Hit},
        },
        motor::Motor,
        moves::vault::Vaulter,
    },
};

/// What a move that has hold of an edge already knows of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProbeOptions {
    /// No face is looked for below this world height.
    pub lowest: Option<f32>,
    /// The world height of the feet of one who is to climb down. A top that it stands on is deep enough.
    pub stands_at: Option<f32>,
}

/// One probe under way. Every cast goes through it, so that the record misses none.
pub(crate) struct Probe<'a> {
    pub solids: Solids<'a>,
    pub motor: &'a Motor,
    pub settings: &'a Vaulter,
    pub feet: Vec3,
    pub forward: Vec3,
    /// Whatever is higher than this is passed under.
    pub overhead: f32,
    pub options: ProbeOptions,
    pub record: ProbeRecord,
}

impl Probe<'_> {
    /// Casts a shape, or a ray if the shape has no radius.
    pub fn cast(&mut self, stage: Stage, shape: Capsule, direction: Vec3, length: f32) -> Option<Hit> {
        let hit = if shape.radius > 0.0 {
            self.solids.cast(shape, direction, length)
        } else {
            self.solids.ray(shape.center(), direction, length)
        };
        let travel = direction * hit.map_or(length, |hit| hit.distance);
        self.record.casts.push(Cast { stage, shape, travel, contact: hit.map(|hit| hit.point) });
        hit
    }

    pub fn ray(&mut self, stage: Stage, origin: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        self.cast(stage, Capsule::sphere(origin, 0.0), direction, length)
    }

    /// How far along the path a point is.
    pub fn along(&self, point: Vec3) -> f32 {
        (point - self.feet).dot(&self.forward)
    }

    /// The point of the path at a distance and a world height.
    pub fn point(&self, distance: f32, height: f32) -> Vec3 {
        let point = self.feet + self.forward * distance;
        Vec3::new(point.x, height, point.z)
    }

    /// Where the path crosses the edge or face that a cast touched, which may be off to one side.
    pub fn crossing(&self, hit: &Hit) -> f32 {
        let normal = flat_direction(hit.normal).filter(|_| hit.normal.y < 0.98);
        match normal.filter(|normal| normal.dot(&self.forward).abs() > 0.25) {
            Some(normal) => (hit.point - self.feet).dot(&normal) / normal.dot(&self.forward),
            None => self.along(hit.point),
        }
    }

    pub fn name(&self, hit: &Hit) -> NodeName {
        self.solids.name_of(hit.collider)
    }

    pub fn no_obstacle(&self) -> Refusal {
        Refusal::NoObstacle { reach: *self.settings.limits.reach }
    }
}
