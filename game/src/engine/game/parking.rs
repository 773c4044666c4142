//! Keeps the nodes of a character that has left the game for as long as a snapshot could bring it back.

use crate::engine::view::CharacterView;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::{Graph, SubGraph},
        node::Node,
    },
};
use std::fmt;

/// Their handles lead nowhere meanwhile, and no other node gets them.
#[derive(Default)]
pub(crate) struct Parking(Vec<(CharacterView, SubGraph)>);

impl Parking {
    /// Takes a character's nodes out of the scene.
    pub fn take(&mut self, graph: &mut Graph, view: CharacterView) {
        if view.token.strong_count() == 0 {
            graph.remove_node(view.node);
        } else {
            let nodes = graph.take_reserve_sub_graph(view.node);
            self.0.push((view, nodes));
        }
    }

    pub fn bring_back(&mut self, graph: &mut Graph, node: Handle<Node>) -> Option<CharacterView> {
        let (view, mut nodes) = self.0.swap_remove(self.0.iter().position(|(view, _)| view.node == node)?);
        if !graph.is_valid_handle(nodes.parent) {
            nodes.parent = graph.root();
        }
        graph.put_sub_graph_back(nodes);
        Some(view)
    }

    /// Frees those that no snapshot has any more.
    pub fn tidy_up(&mut self, graph: &mut Graph) {
        self.0
            .extract_if(.., |(view, _)| view.token.strong_count() == 0)
            .for_each(|(_, nodes)| graph.forget_sub_graph(nodes));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The scene is going too. A ticket that is dropped panics.
impl Drop for Parking {
    fn drop(&mut self) {
        for (_, SubGraph { root, descendants, .. }) in self.0.drain(..) {
            descendants.into_iter().chain([root]).for_each(|(ticket, _)| std::mem::forget(ticket));
        }
    }
}

/// A copy of a scene has none of these nodes.
impl Clone for Parking {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Parking {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.0.iter().map(|(view, _)| view.node)).finish()
    }
}
