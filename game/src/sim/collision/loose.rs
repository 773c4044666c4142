//! Pushes a dynamic body, which a character's own kinematic body must never touch.

use super::Solids;
use crate::{
    engine::nodes::local_frame,
    math::{Isometry, Vec3, flat_direction},
    sim::collision::shapes::Capsule,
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

/// A body this near a capsule, in metres, is touched.
const REACH: f32 = 0.05;
/// Pushed at a corner, a body gives way as if it had about this share of its mass. More would kick light things away.
const MASS_AT_A_CORNER: f32 = 1.0 / 3.0;

/// The state of a body that the physics moves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LooseBody {
    body: Handle<Node>,
    frame: Isometry,
    velocity: Vec3,
    spin: Vec3,
}

impl LooseBody {
    pub fn of(graph: &Graph, body: Handle<Node>) -> Option<Self> {
        let own = graph.try_get_of_type::<RigidBody>(body).ok()?;
        let is_loose = matches!(own.body_type(), RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased);
        is_loose.then(|| Self { body, frame: local_frame(own), velocity: own.lin_vel(), spin: own.ang_vel() })
    }

    pub fn restore(&self, graph: &mut Graph) {
        let is_still_loose = Self::of(graph, self.body).is_some();
        let Some(body) = graph.try_get_mut_of_type::<RigidBody>(self.body).ok().filter(|_| is_still_loose) else {
            return;
        };
        body.local_transform_mut().set_position(self.frame.translation.vector).set_rotation(self.frame.rotation);
        body.set_lin_vel(self.velocity);
        body.set_ang_vel(self.spin);
        body.wake_up();
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Push {
    body: Handle<Node>,
    point: Vec3,
    impulse: Vec3,
}

impl Push {
    /// What a capsule that wants to go at a velocity does to the loose body beside it, with at most some impulse.
    pub fn by(capsule: Capsule, wanted: Vec3, most: f32, solids: Solids) -> Option<Self> {
        let (graph, hit) = (solids.graph, solids.loose()?.overlap(capsule.shrunk(-REACH))?);
        let direction = flat_direction(-hit.normal).filter(|_| hit.normal.y.abs() < 0.7)?;
        let node = graph.try_get_node(graph.try_get_node(hit.collider).ok()?.parent()).ok()?;
        let (body, mut moment, mut volume) = (node.cast::<RigidBody>()?, Vec3::zeros(), 0.0);
        let mut mass = body.mass();
        for shape in solids.index.of_body(node).flat_map(|(_, shapes, _)| shapes.iter()) {
            let density = graph.try_get_of_type::<Collider>(shape.collider).ok().and_then(Collider::density);
            mass += shape.volume() * density.unwrap_or(1.0);
            (moment, volume) = (moment + shape.bounds.0 * shape.volume(), volume + shape.volume());
        }
        // Level with its middle, a push turns it and does not tip it.
        let middle = moment / volume;
        let point = Vec3::new(hit.point.x, middle.y, hit.point.z);
        let own = body.lin_vel() + body.ang_vel().cross(&(point - middle));
        let lacking = wanted.dot(&direction).max(0.0) - own.dot(&direction);
        let impulse = direction * (lacking * mass * MASS_AT_A_CORNER).min(most);
        (lacking > 0.01).then_some(Self { body: node.handle(), point, impulse })
    }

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
