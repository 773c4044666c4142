//! Follows a collider as it moves, for whatever stands on it or crosses it.

use crate::{
    engine::nodes::collider_frame,
    math::{Isometry, Vec3, flat_direction, place, turned, yaw_of},
};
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
use serde::{Deserialize, Serialize};

/// A move further than this in one tick is a teleport, which takes no passengers.
pub(super) const FARTHEST: f32 = 10.0;

/// A hold on a collider, which tells how that has moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub(crate) collider: Handle<Node>,
    frame: Isometry,
}

/// A move that keeps things upright: one point goes to another, and the rest turn about it.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    from: Vec3,
    to: Vec3,
    /// How far it turns to the left, in radians.
    pub turn: f32,
}

impl Anchor {
    /// Takes hold of a collider where it is now.
    pub fn on(graph: &Graph, collider: Handle<Node>) -> Option<Self> {
        Some(Self { collider, frame: collider_frame(graph, graph.try_get_of_type::<Collider>(collider).ok()?) })
    }

    pub(crate) fn is_loose(&self, graph: &Graph) -> bool {
        let body = graph.try_get_node(self.collider).and_then(|own| graph.try_get_of_type::<RigidBody>(own.parent()));
        body.is_ok_and(|body| body.body_type() == RigidBodyType::Dynamic)
    }

    /// How the collider has carried a point since the last call, if it has moved.
    pub fn follow(&mut self, graph: &Graph, point: Vec3) -> Option<Motion> {
        let before = std::mem::replace(self, Self::on(graph, self.collider)?).frame;
        let change = (before != self.frame).then(|| self.frame * before.inverse())?;
        let turn = flat_direction(change.rotation * Vec3::z()).map_or(0.0, yaw_of);
        Some(Motion { from: point, to: place(&change, point), turn })
            .filter(|motion| (motion.to - point).norm() < FARTHEST)
    }
}

impl Motion {
    /// Where it takes a point.
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.to + turned(self.turn) * (point - self.from)
    }
}
