//! Reads and sets where a node is in the world, and whether it shows.

use crate::{
    math::{Frame, Vec3, frame_of, is_finite, yaw_of},
    physics::world_frame,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub(super) fn world_position(graph: &Graph, node: Handle<Node>) -> Vec3 {
    let local = **graph[node].local_transform().position();
    let parent = graph.try_get_node(graph[node].parent());
    parent.map_or(local, |parent| parent.global_transform().transform_point(&local.into()).coords)
}

pub(super) fn placement(graph: &Graph, node: Handle<Node>) -> Option<(Vec3, f32)> {
    let frame = world_frame(graph, &graph[node]);
    let (position, facing) = (frame.translation.vector, frame.rotation * Vec3::z());
    is_finite(position + facing).then(|| (position, yaw_of(facing)))
}

pub(super) fn set_world_frame(graph: &mut Graph, node: Handle<Node>, frame: &Frame) {
    let Ok(parent) = graph.try_get_node(node).and_then(|node| graph.try_get_node(node.parent())) else { return };
    let parent = parent.global_transform();

    let position = parent.try_inverse().unwrap_or_default().transform_point(&frame.translation.vector.into());
    let rotation = frame_of(&parent).rotation.inverse() * frame.rotation;
    graph[node].local_transform_mut().set_position(position.coords).set_rotation(rotation);
}

pub(super) fn show(graph: &mut Graph, node: Handle<Node>, visible: bool) {
    if let Ok(node) = graph.try_get_node_mut(node)
        && node.visibility() != visible
    {
        node.set_visibility(visible);
    }
}
