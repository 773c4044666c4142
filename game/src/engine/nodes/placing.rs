//! Reads and sets where a node is in the world, and whether it shows.

use super::{world_frame, world_transform};
use crate::math::{Isometry, Vec3, frame_of, is_finite, yaw_of};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub(crate) fn placement(graph: &Graph, node: Handle<Node>) -> Option<(Vec3, f32)> {
    let frame = world_frame(graph, &graph[node]);
    let (position, facing) = (frame.translation.vector, frame.rotation * Vec3::z());
    is_finite(position + facing).then(|| (position, yaw_of(facing)))
}

/// Puts a node somewhere in the world, whatever its parents have just done.
pub fn set_world_frame(graph: &mut Graph, node: Handle<Node>, frame: &Isometry) {
    let Ok(parent) = graph.try_get_node(node).and_then(|node| graph.try_get_node(node.parent())) else { return };
    let local = frame_in(&world_transform(graph, parent), frame);
    set_local_frame(&mut graph[node], &local);
}

pub(crate) fn set_local_frame(node: &mut Node, frame: &Isometry) {
    node.local_transform_mut().set_position(frame.translation.vector).set_rotation(frame.rotation);
}

/// A frame of the world, as a child of a node with some transform has it.
pub(crate) fn frame_in(parent: &Matrix4<f32>, frame: &Isometry) -> Isometry {
    let position = parent.try_inverse().unwrap_or_default().transform_point(&frame.translation.vector.into());
    Isometry::from_parts(position.coords.into(), frame_of(parent).rotation.inverse() * frame.rotation)
}

/// Shows or hides a node, if there is one.
pub fn show(graph: &mut Graph, node: Handle<Node>, visible: bool) {
    if let Ok(node) = graph.try_get_node_mut(node)
        && node.visibility() != visible
    {
        node.set_visibility(visible);
    }
}
