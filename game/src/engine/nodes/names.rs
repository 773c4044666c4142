//! Names nodes for messages.

use crate::sim::collision::NodeName;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

impl NodeName {
    /// Names a node.
    pub fn of(node: &Node) -> Self {
        Self::new(node.name(), node.handle())
    }

    /// The node, if a scene still has it under this name.
    pub fn find(&self, graph: &Graph) -> Option<Handle<Node>> {
        Some(self.handle.into()).filter(|&handle| graph.try_get_node(handle).is_ok_and(|node| node.name() == self.name))
    }

    /// Names the body of a collider, which is what a designer calls the obstacle.
    pub fn of_body(graph: &Graph, collider: Handle<Node>) -> Self {
        let body = graph.try_get_node(collider).and_then(|collider| graph.try_get_node(collider.parent()));
        body.map(Self::of).unwrap_or_default()
    }
}
