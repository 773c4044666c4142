//! Keeps lists of the nodes that matter to characters, though they have no script to announce them.

use crate::{
    engine::{
        nodes::world_transform,
        scripts::{is_marker, pieces_of},
    },
    sim::{
        actor::CharacterConfig,
        character::{Character, Landmark},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The whole scene is searched in this many seconds, so that no one tick has to search it all.
const INTERVAL: f32 = 0.5;
const FEWEST_IN_A_TICK: u32 = 256;

/// Each list is in the order of the nodes' indices.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SceneIndex {
    pub tagged: Vec<Handle<Node>>,
    pub cameras: Vec<Handle<Node>>,
    /// Nodes that place, remove or limit links.
    pub markers: Vec<Handle<Node>>,
    pub pieces: Vec<Handle<Node>>,
    /// Plain nodes that orders and settings name.
    pub named: Vec<Handle<Node>>,
    /// Nodes that have any of a character's scripts.
    scripted: Vec<Handle<Node>>,
    /// The index that the search has got to.
    searched: Option<u32>,
}

impl SceneIndex {
    /// Returns the nodes that have newly been found to have a character's script.
    pub fn update(&mut self, graph: &Graph, dt: f32) -> Vec<Handle<Node>> {
        let share = if self.searched.is_some() { dt / INTERVAL } else { 1.0 };
        let count = ((graph.capacity() as f32 * share).ceil() as u32).max(FEWEST_IN_A_TICK).min(graph.capacity());
        self.tagged.retain(|&node| graph.try_get_node(node).is_ok_and(|node| !node.tag().is_empty()));
        self.cameras.retain(|&node| graph.is_valid_handle(node));
        self.named.retain(|&node| graph.is_valid_handle(node));
        self.markers.retain(|&node| graph.is_valid_handle(node));
        self.pieces.retain(|&node| graph.is_valid_handle(node));
        let mut found = Vec::new();
        for _ in 0..count {
            let index = *self.searched.insert(self.searched.map_or(0, |index| (index + 1) % graph.capacity()));
            let handle = graph.handle_from_index(index);
            let Ok(node) = graph.try_get_node(handle) else { continue };
            if !node.tag().is_empty() {
                insert(&mut self.tagged, handle);
            }
            if node.is_camera() {
                insert(&mut self.cameras, handle);
            }
            // A character's scripts are watched in every tick.
            let is_known = || {
                self.scripted
                    .binary_search_by_key(&index, |own| own.index())
                    .is_ok_and(|own| self.scripted[own] == handle)
            };
            if node.script_count() == 0 || node.has_script::<Character>() && is_known() {
                continue;
            }
            if pieces_of(node).next().is_some() {
                insert(&mut self.pieces, handle);
            }
            if is_marker(node) {
                self.note_marker(handle);
            }
            if node.is_globally_enabled() && CharacterConfig::describes(node) && self.note_scripted(handle) {
                found.push(handle);
            }
        }
        found
    }

    /// Has the next update search the whole scene.
    pub fn search_again(&mut self) {
        self.searched = None;
    }

    pub fn note_marker(&mut self, node: Handle<Node>) {
        insert(&mut self.markers, node);
    }

    pub fn note_piece(&mut self, node: Handle<Node>) {
        insert(&mut self.pieces, node);
    }

    pub fn note_named(&mut self, graph: &Graph, node: Handle<Node>) {
        if graph.try_get_node(node).is_ok_and(|node| !node.has_script::<Character>()) {
            insert(&mut self.named, node);
        }
    }

    /// The nodes that have a tag or have been named, unless the simulation has them so already.
    pub fn read_landmarks(&self, graph: &Graph, known: &[Landmark]) -> Option<Arc<[Landmark]>> {
        let mut nodes =
            Vec::from_iter(self.tagged.iter().chain(&self.named).filter_map(|&node| graph.try_get_node(node).ok()));
        nodes.sort_by_key(|node| node.handle().index());
        nodes.dedup_by_key(|node| node.handle());
        let position =
            |node: &Node| (!node.has_script::<Character>()).then(|| world_transform(graph, node).column(3).xyz());
        let is_known = |(node, known): (&&Node, &Landmark)| {
            (node.handle(), node.name(), node.tag()) == (known.id, &known.name, &known.tag)
                && (position(node), node.is_globally_enabled()) == (known.position, known.is_enabled)
        };
        if nodes.len() == known.len() && nodes.iter().zip(known).all(is_known) {
            return None;
        }
        let landmark = |node: &Node| Landmark {
            id: node.handle(),
            name: node.name_owned(),
            tag: node.tag_owned(),
            position: position(node),
            is_enabled: node.is_globally_enabled(),
        };
        Some(nodes.into_iter().map(landmark).collect())
    }

    /// Says whether that is news.
    pub fn note_scripted(&mut self, node: Handle<Node>) -> bool {
        insert(&mut self.scripted, node)
    }
}

/// Says whether it was not in the list. It takes the place of any node that had its index before.
fn insert(list: &mut Vec<Handle<Node>>, node: Handle<Node>) -> bool {
    match list.binary_search_by_key(&node.index(), |other| other.index()) {
        Ok(place) => std::mem::replace(&mut list[place], node) != node,
        Err(place) => {
            list.insert(place, node);
            true
        }
    }
}
