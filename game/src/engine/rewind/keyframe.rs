//! A moment of a recording that play can go on from, and who is in it.

use super::{Renaming, Switch};
use crate::{
    engine::{
        director::change_game,
        nodes::world_frame,
        physics::is_moved_by_physics,
        saving::{Destination, SavedMoment},
    },
    math::{Isometry, Vec3},
    sim::{
        actor::Actor,
        character::{Character, EnemyState},
    },
};
use flate2::read::ZlibDecoder;
use fyrox::{
    core::{Uuid, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use std::io::Read;

/// No part of a recording unpacks to more than this.
const LARGEST_PART: u64 = 512 << 20;

/// A character of a recording.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// Its node.
    pub node: Handle<Node>,
    /// That node's name.
    pub name: String,
    /// The prefab that it is an instance of.
    pub prefab: Option<Uuid>,
    /// The nodes below it, each with its original in that prefab.
    pub parts: Vec<[Handle<Node>; 2]>,
    /// How many ticks had been recorded when it was first seen.
    pub joined: usize,
}

/// How a character stood at a keyframe.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Sighting {
    pub node: Handle<Node>,
    pub position: Vec3,
    pub health: u32,
    pub state: Option<EnemyState>,
    pub action: Option<String>,
}

/// A moment that play can go on from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keyframe {
    /// How many ticks came before it.
    pub tick: usize,
    /// The scene was started, or started again, here.
    pub is_cut: bool,
    /// At a cut, what the scene itself had.
    pub placed: Placed,
    /// Its characters.
    pub present: Vec<Sighting>,
    /// Each player's view and weapon, and whatever else has been switched since the start.
    pub switches: Vec<(Handle<Node>, Switch)>,
    /// It is unpacked only when it is needed.
    #[serde(skip)]
    pub(super) snapshot: Vec<u8>,
}

/// Where a scene has its characters and loose bodies before any script has run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Placed(pub Vec<(Handle<Node>, Isometry)>);

impl Placed {
    /// Reads them.
    pub fn of(graph: &Graph) -> Self {
        let nodes = graph
            .pair_iter()
            .filter(|(handle, node)| node.has_script::<Character>() || is_moved_by_physics(graph, *handle));
        Self(nodes.map(|(handle, node)| (handle, world_frame(graph, node))).collect())
    }

    /// Where a node is, if it is one of them.
    pub fn get(&self, node: Handle<Node>) -> Option<Isometry> {
        self.0.iter().find(|(own, _)| *own == node).map(|(_, frame)| *frame)
    }
}

impl Member {
    pub(super) fn of(graph: &Graph, node: &Node, joined: usize) -> Self {
        let parts = graph.traverse_iter(node.handle()).skip(1);
        Self {
            node: node.handle(),
            name: node.name_owned(),
            prefab: node.resource().filter(|_| node.is_resource_instance_root()).map(|prefab| prefab.resource_uuid()),
            parts: parts.map(|(handle, part)| [handle, part.original_handle_in_resource()]).collect(),
            joined,
        }
    }
}

impl Sighting {
    pub(super) fn of(actor: &Actor) -> Self {
        let status = actor.status();
        Self {
            node: actor.pawn.node,
            position: status.position,
            health: status.health,
            state: status.enemy.map(|enemy| enemy.state),
            action: status.action.map(str::to_owned),
        }
    }
}

impl Keyframe {
    /// Puts a running scene, which has all its characters, into this state.
    pub fn restore(&self, graph: &mut Graph, renaming: &Renaming) -> Result<(), String> {
        let moment = SavedMoment::read(&renaming.rename(unpack(&self.snapshot)?)?)?;
        for &(player, switch) in &self.switches {
            graph.try_get_node_mut(renaming.node(player)).map(|player| switch.set(player)).ok();
        }
        change_game(graph, |game, graph| game.restore_saved(graph, &moment, Destination::OtherRun))
            .map_err(|error| error.to_string())
    }
}

pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed).take(LARGEST_PART).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}
