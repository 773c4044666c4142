//! Where nodes, bodies and colliders are in the world.

use crate::math::{Isometry, Quat, frame_of};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::Base,
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// A node, and all that are above it.
pub(crate) fn ancestors<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    std::iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
}

/// A node's transform as it is now. Its own global transform is a step old if anything has moved it.
pub fn world_transform(graph: &Graph, node: &Node) -> Matrix4<f32> {
    let local = node.local_transform().matrix();
    graph.try_get_node(node.parent()).map_or(local, |parent| world_transform(graph, parent) * local)
}

/// Where a node is now. Its own scale, which may mirror it, does not turn it.
pub fn world_frame(graph: &Graph, node: &Node) -> Isometry {
    let unmirror = node.local_transform().scale().map(f32::signum);
    frame_of(&world_transform(graph, node).prepend_nonuniform_scaling(&unmirror))
}

/// Where a collider is: at its local position in its body, with all scale ignored.
pub fn collider_frame(graph: &Graph, collider: &Collider) -> Isometry {
    let body = graph.try_get_node(collider.parent());
    let body = body.map(|body| next_frame(graph, body).unwrap_or_else(|| world_frame(graph, body)));
    body.unwrap_or_default() * local_frame(collider)
}

/// Where a node is in its parent, without its scale.
pub(crate) fn local_frame(node: &Base) -> Isometry {
    let local = node.local_transform();
    Isometry::from_parts((**local.position()).into(), **local.rotation())
}

/// Where a node that goes with a body will be drawn at the end of this tick.
pub(crate) fn drawn_transform(graph: &Graph, body: &Node, node: &Node) -> Matrix4<f32> {
    let now = world_transform(graph, node);
    next_frame(graph, body).map_or(now, |next| (next * world_frame(graph, body).inverse()).to_homogeneous() * now)
}

/// Physics runs after scripts, so the node of a kinematic body is not yet where its velocity takes it.
fn next_frame(graph: &Graph, node: &Node) -> Option<Isometry> {
    let dt = graph.physics.integration_parameters.dt.filter(|_| *graph.physics.enabled)?;
    let body = node.cast::<RigidBody>().filter(|body| body.body_type() == RigidBodyType::KinematicVelocityBased)?;
    let now = world_frame(graph, node);
    let position = now.translation.vector + body.lin_vel() * dt;
    Some(Isometry::from_parts(position.into(), Quat::new(body.ang_vel() * dt) * now.rotation))
}

/// The scene's root, unless it is moved, turned or scaled.
pub(crate) fn world_node(graph: &Graph) -> Handle<Node> {
    let root = graph.try_get_node(graph.root()).ok();
    root.filter(|root| root.local_transform().matrix() == Matrix4::identity())
        .map_or(Handle::NONE, |root| root.handle())
}
