//! Notices new nodes, without looking into any of the others.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The node that was last seen in each of a graph's slots. One that the editor has lifted out, to be
/// put back by undo, stays on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct NewNodeTracker(Vec<Handle<Node>>);

impl NewNodeTracker {
    /// The nodes that have come since the last call.
    pub fn newcomers<'a>(&mut self, graph: &'a Graph) -> impl Iterator<Item = &'a Node> {
        self.0.resize(graph.capacity() as usize, Handle::NONE);
        self.0.iter_mut().zip(0..).filter_map(|(seen, index)| {
            let handle = graph.handle_from_index(index);
            let node = (handle != *seen).then(|| graph.try_get_node(handle).ok())??;
            *seen = handle;
            Some(node)
        })
    }

    /// False once another node has taken its slot.
    pub fn is_present(&self, node: Handle<Node>) -> bool {
        self.0.get(node.index() as usize) == Some(&node)
    }
}
