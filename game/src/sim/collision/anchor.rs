//! Follows a collider as it moves, for whatever stands on it or crosses it.

use super::{Solids, colliders::FARTHEST};
use crate::{
    math::{Isometry, Vec3, flat_direction, place, turned, yaw_of},
    sim::Id,
};
use serde::{Deserialize, Serialize};

/// A hold on a collider, which tells how that has moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub(crate) collider: Id,
    frame: Isometry,
}

/// A move that keeps things upright: one point goes to another, and the rest turn about it.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    from: Vec3,
    to: Vec3,
    /// How far it turns to the left, in radians.
    pub turn: f32,
    /// A step's length over the time that it took. What the engine moves is seen a tick late if it moves after the
    /// Director, so there is one for this tick and one for the last.
    paces: [f32; 2],
}

impl Anchor {
    /// Takes hold of a collider where it is now.
    pub fn on(solids: Solids, collider: Id) -> Option<Self> {
        Some(Self { collider, frame: solids.pose_of(collider)? })
    }

    /// How the collider has carried a point since the last call, if it has moved.
    pub fn follow(&mut self, solids: Solids, point: Vec3) -> Option<Motion> {
        let before = std::mem::replace(self, Self::on(solids, self.collider)?).frame;
        let change = (before != self.frame).then(|| self.frame * before.inverse())?;
        let turn = flat_direction(change.rotation * Vec3::z()).map_or(0.0, yaw_of);
        let is_the_engines = solids.collider(self.collider)?.data.traits.platform.is_none();
        let paces = solids.colliders.engine_paces.filter(|_| is_the_engines).unwrap_or([1.0; 2]);
        Some(Motion { from: point, to: place(&change, point), turn, paces })
            .filter(|motion| (motion.to - point).norm() < FARTHEST)
    }
}

impl Motion {
    /// Where it takes a point.
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.to + turned(self.turn) * (point - self.from)
    }

    /// The velocity that it gives a point in a step of `dt`. Where that is in doubt, it is the one nearer to `likely`.
    pub fn velocity(&self, point: Vec3, likely: Vec3, dt: f32) -> Vec3 {
        let [timely, late] = self.paces.map(|pace| (self.apply(point) - point) / dt * pace);
        if (late - likely).norm() < (timely - likely).norm() { late } else { timely }
    }
}
