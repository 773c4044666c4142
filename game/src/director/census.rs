//! Keeps lists of the nodes that matter to characters, though they have no script to announce them.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The whole scene is searched in this many seconds, so that no one tick has to search it all.
const INTERVAL: f32 = 0.5;
const FEWEST_IN_A_TICK: u32 = 256;

/// Each list is in the order of the nodes' indices.
#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    pub tagged: Vec<Handle<Node>>,
    pub cameras: Vec<Handle<Node>>,
    /// The index that the search has got to.
    searched: Option<u32>,
}

impl Census {
    pub fn update(&mut self, graph: &Graph, dt: f32) {
        let share = if self.searched.is_some() { dt / INTERVAL } else { 1.0 };
        let count = ((graph.capacity() as f32 * share).ceil() as u32).max(FEWEST_IN_A_TICK).min(graph.capacity());
        self.tagged.retain(|&node| graph.try_get_node(node).is_ok_and(|node| !node.tag().is_empty()));
        self.cameras.retain(|&node| graph.is_valid_handle(node));
        for _ in 0..count {
            let index = *self.searched.insert(self.searched.map_or(0, |index| (index + 1) % graph.capacity()));
            let handle = graph.handle_from_index(index);
            let Ok(node) = graph.try_get_node(handle) else { continue };
            for (list, belongs) in [(&mut self.tagged, !node.tag().is_empty()), (&mut self.cameras, node.is_camera())] {
                if belongs && let Err(place) = list.binary_search_by_key(&index, |node| node.index()) {
                    list.insert(place, handle);
                }
            }
        }
    }
}
