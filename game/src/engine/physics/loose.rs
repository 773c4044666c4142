//! The engine's side of loose bodies: their state, and the pushes that they are given.

use super::is_moved_by_physics;
use crate::{
    engine::nodes::local_frame,
    math::{Isometry, Vec3},
    sim::collision::Push,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};
use serde::{Deserialize, Serialize};

/// The state of a body that the physics moves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BodyState {
    body: Handle<Node>,
    frame: Isometry,
    velocity: Vec3,
    spin: Vec3,
}

impl BodyState {
    pub fn of(graph: &Graph, body: Handle<Node>) -> Option<Self> {
        let own = graph.try_get_of_type::<RigidBody>(body).ok().filter(|_| is_moved_by_physics(graph, body))?;
        Some(Self { body, frame: local_frame(own), velocity: own.lin_vel(), spin: own.ang_vel() })
    }

    pub fn restore(&self, graph: &mut Graph) {
        if is_moved_by_physics(graph, self.body) {
            let body = graph[self.body].as_rigid_body_mut();
            body.local_transform_mut().set_position(self.frame.translation.vector).set_rotation(self.frame.rotation);
            body.set_lin_vel(self.velocity);
            body.set_ang_vel(self.spin);
            body.wake_up();
        }
    }
}

impl Push {
    /// The engine's queue of impulses cannot be emptied, but they can be cancelled.
    pub fn undone(self) -> Self {
        Self { impulse: -self.impulse, ..self }
    }

    pub fn apply(self, graph: &mut Graph) {
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(self.body) {
            body.wake_up();
            body.apply_impulse_at_point(self.impulse, self.point);
        }
    }
}
