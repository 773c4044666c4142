//! Reads and sets where a node is in the world, and whether it shows.

use super::{Updater, world_frame, world_transform};
use crate::math::{Isometry, Vec3, frame_of, is_finite, yaw_of};
use fyrox::{
    core::pool::Handle,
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
    set_world_frame_for(Updater::Engine, graph, node, frame);
}

pub(crate) fn set_world_frame_for(updater: Updater, graph: &mut Graph, node: Handle<Node>, frame: &Isometry) {
    let Ok(parent) = graph.try_get_node(node).and_then(|node| graph.try_get_node(node.parent())) else { return };
    let parent = world_transform(graph, parent);
    let position = parent.try_inverse().unwrap_or_default().transform_point(&frame.translation.vector.into());
    let rotation = frame_of(&parent).rotation.inverse() * frame.rotation;
    updater.transform(&mut graph[node]).set_position(position.coords).set_rotation(rotation);
}

/// Shows or hides a node, if there is one.
pub fn show(graph: &mut Graph, node: Handle<Node>, visible: bool) {
    if let Ok(node) = graph.try_get_node_mut(node)
        && node.visibility() != visible
    {
        node.set_visibility(visible);
    }
}
