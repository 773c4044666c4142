//! Remembers the solids round a body, so that a crowd does not ask the engine at every step.

use super::{Capsule, Solids, cuboid::Cuboid};
use crate::math::Vec3;
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};

/// Sweeps that stay within this distance of the centre are answered from memory.
const REACH: f32 = 1.7;
/// The engine is asked again after this many seconds, or once the body has gone this far, which is
/// too little to take it through a wall that has just appeared.
const LIFETIME: f32 = 0.2;
const STRAYING: f32 = 0.15;
/// Room for what moves toward the body in that time.
const MARGIN: f32 = 0.3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    center: Vec3,
    time_left: f32,
    colliders: Vec<Handle<Node>>,
    cuboids: Vec<Cuboid>,
}

impl Nearby {
    /// Call it before each step. Solids that it already knows are always where they really are.
    pub fn update(&mut self, solids: Solids, center: Vec3, dt: f32) {
        self.time_left -= dt;
        if self.time_left <= 0.0 || (center - self.center).norm() > STRAYING {
            (self.center, self.time_left) = (center, LIFETIME);
            solids.list_near(Capsule::sphere(center, REACH + MARGIN), &mut self.colliders);
        }
        let colliders = self.colliders.iter().filter_map(|&handle| solids.graph.try_get_of_type(handle).ok());
        let colliders = colliders.filter(|collider| solids.includes(collider) && collider.is_globally_enabled());
        self.cuboids.clear();
        self.cuboids.extend(colliders.filter_map(|collider| Cuboid::of(solids.graph, collider)));
    }

    /// All that a sweep could meet, unless it goes too far or there are other shapes about.
    pub(super) fn along(&self, capsule: Capsule, offset: Vec3) -> Option<&[Cuboid]> {
        let is_within = |point: Vec3| (point - self.center).norm() + capsule.radius < REACH;
        let is_covered = capsule.ends.into_iter().all(|end| is_within(end) && is_within(end + offset));
        (is_covered && self.cuboids.len() == self.colliders.len()).then_some(&self.cuboids)
    }
}
