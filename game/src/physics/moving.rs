//! Follows the cuboids that scripts move. The engine's casts find them only where they were a tick ago.

use super::{Capsule, Solids, anchor::FARTHEST, cuboid::Cuboid};
use crate::math::{Frame, Vec3, place, unplace};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Moving {
    /// Where each kinematic cuboid is, by its collider.
    frames: Vec<(Handle<Node>, Frame)>,
    /// Those that moved in this tick, each with where it came from.
    moved: Vec<(Cuboid, Frame)>,
}

/// What a moving solid does to a body that is in its way.
pub(crate) struct Shove {
    pub collider: Handle<Node>,
    pub normal: Vec3,
    /// How far along the normal the body must go to stay clear.
    pub depth: f32,
}

/// Whether a node is a collider of a kinematic body.
pub(crate) fn is_kinematic(graph: &Graph, node: &Node) -> bool {
    use RigidBodyType::{KinematicPositionBased, KinematicVelocityBased};
    let body = node.cast::<Collider>().and_then(|collider| graph.try_get_of_type::<RigidBody>(collider.parent()).ok());
    body.is_some_and(|body| matches!(body.body_type(), KinematicPositionBased | KinematicVelocityBased))
}

impl Moving {
    /// Call it once in each tick, with the kinematic colliders in the order of their indices.
    pub fn update(&mut self, solids: Solids, colliders: &[Handle<Node>]) {
        let known = self.frames.len();
        self.moved.clear();
        let colliders = colliders.iter().filter_map(|&handle| solids.graph.try_get_of_type::<Collider>(handle).ok());
        let colliders = colliders.filter(|collider| solids.includes(collider) && collider.is_globally_enabled());
        for cuboid in colliders.filter_map(|collider| Cuboid::of(solids.graph, collider)) {
            let found = self.frames[..known].binary_search_by_key(&cuboid.collider.index(), |(node, _)| node.index());
            let before = found.ok().map(|index| self.frames[index]).filter(|(node, _)| *node == cuboid.collider);
            self.frames.push((cuboid.collider, cuboid.frame));
            if let Some((_, before)) = before.filter(|(_, before)| *before != cuboid.frame) {
                self.moved.push((cuboid, before));
            }
        }
        self.frames.drain(..known);
    }

    /// The moved cuboids that may be within some distance of a point.
    pub(super) fn near(&self, point: Vec3, distance: f32) -> impl Iterator<Item = &Cuboid> {
        self.moved.iter().map(|(cuboid, _)| cuboid).filter(move |cuboid| cuboid.is_near(point, distance))
    }

    pub(super) fn contains(&self, collider: Handle<Node>) -> bool {
        self.moved.iter().any(|(cuboid, _)| cuboid.collider == collider)
    }

    /// What has run into a body, which was itself carried by `carried` meanwhile. Each solid is met
    /// in its own frame, so that no speed takes it through.
    pub fn shoves(&self, body: Capsule, carried: Vec3) -> impl Iterator<Item = Shove> {
        self.moved.iter().filter_map(move |(cuboid, before)| {
            let path = body.center() - place(&cuboid.frame, unplace(before, body.center() - carried));
            let length = Some(path.norm()).filter(|length| (1e-4..FARTHEST).contains(length))?;
            let hit = cuboid.sweep(body.moved(-path), path / length, length, false)?;
            let depth = -path.dot(&hit.normal) * (1.0 - hit.distance / length);
            Some(Shove { collider: cuboid.collider, normal: hit.normal, depth })
        })
    }
}
