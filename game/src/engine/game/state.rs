//! A scene's simulation, and all that ties it to the scene's nodes.

use super::{Clock, parking::Parking};
use crate::{
    engine::{
        archetypes::Archetypes,
        physics::{ColliderReader, EngineBodies, SlidingBody},
        reading::{PieceReader, SceneIndex},
        view::CharacterViews,
    },
    shared::CopyOnWrite,
    sim::{
        LevelEvent, Signal,
        actor::{Events, Spawned},
        collision::{ColliderEdit, Push},
        step::{Inputs, Navmeshes, Simulation, SyncTest},
    },
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    pub simulation: CopyOnWrite<Simulation>,
    pub sync_test: Option<SyncTest>,
    pub clock: Clock,
    /// The Director's node.
    pub director: Handle<Node>,
    /// Whether the scene has the node that draws its characters.
    pub has_crowd_mesh: bool,
    /// Nodes whose scripts have just started.
    pub newcomers: Vec<Handle<Node>>,
    pub messages: Messages,
    pub index: SceneIndex,
    pub archetypes: Archetypes,
    pub bodies: EngineBodies,
    pub colliders: ColliderReader,
    /// Drives of colliders that wait for a step in which time passes.
    pub unsent: Vec<ColliderEdit>,
    pub pieces: PieceReader,
    pub views: CharacterViews,
    /// What pieces have added that has a node.
    pub spawned: Vec<Spawned>,
    pub parking: Parking,
    /// What the physics has been given for its next step.
    pub pushes: Vec<Push>,
    /// The loose bodies that move in it, as they were before it.
    pub sliding: Vec<SlidingBody>,
    /// Loose bodies that are given continuous collision detection while they run into a character.
    pub swept: Vec<Handle<Node>>,
    /// For questions about a size that the game has no navmesh of, with the step that they were last asked in.
    pub spare_navmeshes: RefCell<(Navmeshes, Option<u64>)>,
    /// What was read from a saved scene, until the first tick can restore it.
    pub loaded: Vec<u8>,
}

/// What game code has sent to pieces since the last tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Messages {
    pub signals: Vec<Signal>,
    pub level_events: Vec<LevelEvent>,
}

impl Game {
    /// Every step of a scene's simulation is taken here.
    pub fn step(&mut self, inputs: &Inputs) -> Events {
        match &mut self.sync_test {
            Some(test) => test.step(&mut self.simulation, inputs),
            None => self.simulation.step(inputs),
        }
    }
}
