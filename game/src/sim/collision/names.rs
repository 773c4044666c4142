//! Nodes in messages.

use crate::text::one_line;
use fyrox::{
    core::pool::{ErasedHandle, Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A node as a message names it. Its handle is the same in the editor and in Play, whereas its
/// instance id is shared with every other instance of its prefab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NodeName {
    /// The name in the World Viewer.
    pub name: String,
    /// The node.
    pub handle: ErasedHandle,
}

impl NodeName {
    /// Names a node.
    pub fn of(node: &Node) -> Self {
        Self { name: node.name_owned(), handle: node.handle().into() }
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

impl fmt::Display for NodeName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&one_line(if self.name.is_empty() { "An unnamed body" } else { &self.name }))
    }
}
