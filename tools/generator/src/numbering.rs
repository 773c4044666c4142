//! Keeps the handles that a prefab's nodes were released with. A user's scene names each node of an instance by its
//! handle in the prefab, so a node that is added must come after all the others.

use crate::mannequin::bones;
use fyrox::{
    asset::untyped::UntypedResource,
    core::pool::Handle,
    graph::{NodeHandleMap, SceneGraph},
    scene::{graph::Graph, node::Node},
};
use std::any::TypeId;

/// Numbers the bones that came after the first release last.
pub fn number_later_bones_last(graph: &mut Graph) {
    let names = Vec::from_iter((bones::RELEASED..bones::COUNT).map(bones::name));
    let later = graph.pair_iter().filter(|(_, node)| names.iter().any(|name| name == node.name()));
    let later = Vec::from_iter(later.map(|(handle, _)| handle.index()));
    let first_later = graph.capacity() - later.len() as u32;
    let renumbered = |handle: Handle<Node>| {
        let before = later.iter().filter(|&&index| index < handle.index()).count() as u32;
        let index = if later.contains(&handle.index()) { first_later + before } else { handle.index() - before };
        Handle::new(index, handle.generation())
    };
    let (mut waiting, mut family) = (vec![graph.root()], Vec::new());
    while let Some(handle) = waiting.pop() {
        family.push((handle, graph[handle].parent()));
        waiting.extend(graph[handle].children().iter().rev());
    }
    // Children are taken out before their parents and put back after them, in their old order.
    let nodes = Vec::from_iter(family.iter().rev().map(|&(handle, _)| {
        let (ticket, node) = graph.take_reserve(handle);
        graph.forget_ticket(ticket, node)
    }));
    *graph = Graph::default();
    let mut handles = NodeHandleMap::default();
    for ((handle, parent), node) in family.into_iter().zip(nodes.into_iter().rev()) {
        graph.add_node_at_handle(node, renumbered(handle));
        handles.insert(handle, renumbered(handle));
        if parent.is_some() {
            graph.link_nodes(renumbered(handle), renumbered(parent));
        }
    }
    graph.linear_iter_mut().for_each(|node| handles.remap_handles(node, &[TypeId::of::<UntypedResource>()]));
}
