//! A stripped instance of a prefab, which is far quicker to copy than the prefab is to instantiate.

use super::stripping::References;
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::{fmt, sync::Arc};

#[derive(Clone)]
pub(super) struct Template {
    graph: Arc<Mutex<Graph>>,
    root: Handle<Node>,
    /// Whether any of its nodes names another. Renumbering those is most of the time of a copy.
    has_references: bool,
}

impl Template {
    pub fn new(graph: Graph, root: Handle<Node>) -> Self {
        let references = References::of(graph.traverse_iter(root).map(|(_, node)| node));
        let has_references = graph.traverse_iter(root).any(|(handle, _)| references.has(handle));
        Self { graph: Arc::new(graph.into()), root, has_references }
    }

    pub fn add_to(&self, graph: &mut Graph) -> Handle<Node> {
        let own = self.graph.lock();
        if self.has_references {
            own.copy_node(self.root, graph, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0
        } else {
            copy(&own, self.root, graph)
        }
    }
}

fn copy(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    let added = to.add_node(from.copy_single_node(node));
    for &child in from[node].children() {
        let child = copy(from, child, to);
        to.link_nodes(child, added);
    }
    added
}

impl fmt::Debug for Template {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Template")
    }
}
