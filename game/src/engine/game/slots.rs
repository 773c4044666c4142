//! Keeps slots of the scene's graph free for what pieces add.
//!
//! The simulation gives out ids with no scene at hand, and each must be the handle that its node then gets. So each spare id's
//! slot is held by an empty node below the Director.

use crate::{
    engine::archetypes::Archetypes,
    sim::{
        Id,
        actor::{Population, Spawned},
        step::Simulation,
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};

/// No id has it, so no handle of anything that was in the slot leads to the holder.
const HOLDER_GENERATION: u32 = 1 << 30;
/// No more ids than this are kept spare.
const MOST_SPARE: usize = 256;

fn holder_of(id: Id) -> Handle<Node> {
    Handle::new(id.index(), HOLDER_GENERATION)
}

fn empty_node() -> Node {
    PivotBuilder::new(BaseBuilder::new().with_name("Spare slot").with_enabled(false)).build_node()
}

/// Holds the slot of a node that has just been removed.
pub(super) fn hold_slot(graph: &mut Graph, director: Handle<Node>, id: Id) {
    graph.add_node_at_handle(empty_node(), holder_of(id));
    graph.link_nodes(holder_of(id), director);
}

pub(super) fn is_held(graph: &Graph, id: Id) -> bool {
    graph.is_valid_handle(holder_of(id))
}

/// The spare ids that a simulation is to have, unless it has them.
pub(super) fn spare_ids(graph: &mut Graph, director: Handle<Node>, simulation: &Simulation) -> Option<Vec<Id>> {
    let Population { spare_ids: known, spawned, .. } = &simulation.population;
    let most: usize = simulation.pieces.all.iter().flat_map(|piece| &piece.slots).map(|slot| slot.most_spawned()).sum();
    let wanted = most.saturating_sub(spawned.len()).min(MOST_SPARE);
    if known.len() >= wanted && known.iter().all(|&id| is_held(graph, id)) {
        return None;
    }
    let kept = Vec::from_iter(known.iter().copied().filter(|&id| is_held(graph, id)));
    let is_unlisted = |holder: &&Handle<Node>| {
        holder.generation() == HOLDER_GENERATION && kept.iter().all(|id| id.index() != holder.index())
    };
    let mut new =
        Vec::from_iter(graph[director].children().iter().filter(is_unlisted).map(|holder| Id::new(holder.index(), 2)));
    while kept.len() + new.len() < wanted {
        let free = graph.add_node(empty_node());
        graph.remove_node(free);
        hold_slot(graph, director, free);
        new.push(Id::new(free.index(), free.generation() + 1));
    }
    Some(new.into_iter().rev().chain(kept).collect())
}

/// Adds the node of something that a piece has added. Its slot must be held, or free.
pub(super) fn instantiate(graph: &mut Graph, spawned: &Spawned, archetypes: &mut Archetypes) -> Option<Handle<Node>> {
    let id = spawned.id;
    let resource = spawned.resource.as_ref().filter(|resource| resource.is_ok() && id.generation() > 1)?;
    if is_held(graph, id) {
        graph.remove_node(holder_of(id));
    }
    // The engine gives out the slot that was freed last, with the next generation, and to an instance's root first.
    let before = Handle::new(id.index(), id.generation() - 1);
    graph.add_node_at_handle(empty_node(), before);
    graph.remove_node(before);
    let node = archetypes.spawn(resource, graph, spawned.position, spawned.yaw);
    graph[node].set_name(&spawned.name);
    Some(node)
}
