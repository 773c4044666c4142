//! A moment of a running scene, to go back to.

use super::Director;
use crate::{
    data::{seal, unseal},
    engine::{
        game::Game,
        saving::{Destination, ExactMoment, SavedMoment, Shortfall},
    },
    sim::step::Simulation,
};
use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use fyrox::scene::graph::Graph;
use std::{
    cell::RefCell,
    io::{Read, Write},
    sync::Arc,
};
use thiserror::Error;

/// A running scene's [`Simulation`], with its cameras, poses and loose bodies. Restoring it and going on gives the same bytes as
/// never having stopped: those who have been added since are removed, and those who have been despawned come back. The physics
/// keeps its contacts, so loose bodies go on only nearly as they did.
///
/// It holds no settings, and none of the level's own nodes. To have those too, save the scene with the engine.
#[derive(Clone, Debug)]
pub struct Snapshot(SnapshotContent);

#[derive(Clone, Debug)]
enum SnapshotContent {
    Exact(Box<ExactMoment>),
    Saved(Box<SavedMoment>),
}

/// A [`Snapshot`] in about a tenth of the memory, for tools that keep very many. Blends between poses start afresh.
#[derive(Clone, Debug)]
pub struct PackedSnapshot(Arc<[u8]>);

/// Why a snapshot cannot be taken or restored.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The scene has not started, or this was called from a move or a controller.
    #[error("the scene has no Director that is between two ticks")]
    NotRunning,
    /// Some state cannot be written or read. All the rest has been restored.
    #[error("the snapshot cannot be used: {0}")]
    Data(String),
    /// The nodes of these characters are gone for good. All the rest has been restored.
    #[error("{} cannot be brought back: only Character::despawn keeps a node, and only while a Snapshot has it", .0.join(", "))]
    Lost(Vec<String>),
}

impl Snapshot {
    /// Takes one.
    pub fn take(graph: &Graph) -> Result<Self, SnapshotError> {
        let game = Director::game(graph).filter(|game| game.loaded.is_empty()).ok_or(SnapshotError::NotRunning)?;
        Ok(Self(SnapshotContent::Exact(ExactMoment::of(game, Some(graph)).into())))
    }

    /// Takes the scene that it was taken of back to that moment. Bones and cameras follow in the next tick.
    pub fn restore(&self, graph: &mut Graph) -> Result<(), SnapshotError> {
        change_game(graph, |game, graph| match &self.0 {
            SnapshotContent::Exact(moment) => game.restore_exact(graph, moment),
            SnapshotContent::Saved(moment) => game.restore_saved(graph, moment, Destination::SameScene),
        })
    }

    /// Its bytes, which later releases can read too.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SnapshotError> {
        let bytes = match &self.0 {
            SnapshotContent::Exact(moment) => moment.save(false).and_then(|moment| seal(&moment)),
            SnapshotContent::Saved(moment) => seal(moment),
        };
        bytes.map_err(SnapshotError::Data)
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let moment = unseal(bytes).and_then(SavedMoment::read).map_err(SnapshotError::Data)?;
        Ok(Self(SnapshotContent::Saved(moment.into())))
    }
}

impl PackedSnapshot {
    /// Takes one.
    pub fn take(graph: &Graph) -> Result<Self, SnapshotError> {
        // Making one takes longer than packing with it.
        thread_local!(static PACKER: RefCell<DeflateEncoder<Vec<u8>>> = DeflateEncoder::new(Vec::new(), Compression::new(2)).into());
        let snapshot = Snapshot::take(graph)?;
        if let SnapshotContent::Exact(moment) = &snapshot.0 {
            moment.views.iter().for_each(|(state, _)| state.pose.get().poser.forget_blend());
        }
        let bytes = snapshot.to_bytes()?;
        let packed = PACKER.with_borrow_mut(|packer| packer.write_all(&bytes).and_then(|()| packer.reset(Vec::new())));
        Ok(Self(packed.map_err(|error| SnapshotError::Data(error.to_string()))?.into()))
    }

    /// See [`Snapshot::restore`].
    pub fn restore(&self, graph: &mut Graph) -> Result<(), SnapshotError> {
        let mut bytes = Vec::new();
        DeflateDecoder::new(&*self.0)
            .read_to_end(&mut bytes)
            .map_err(|error| SnapshotError::Data(error.to_string()))?;
        Snapshot::from_bytes(&bytes)?.restore(graph)
    }

    /// The bytes that it takes.
    pub fn size(&self) -> usize {
        self.0.len()
    }
}

impl Director {
    /// Has a scene go on from a simulation that began as a clone of its own, such as one that has gone back and played some
    /// steps again. Nodes are added, removed and placed to match, and bones and cameras follow in the next tick.
    pub fn set_simulation(graph: &mut Graph, simulation: &Simulation) -> Result<(), SnapshotError> {
        change_game(graph, |game, graph| {
            game.views.all.iter_mut().for_each(|view| view.state.has_settled = false);
            game.adopt(graph, simulation)
        })
    }
}

/// The game is lifted out of its Director meanwhile.
pub(crate) fn change_game(
    graph: &mut Graph,
    change: impl FnOnce(&mut Game, &mut Graph) -> Result<(), Shortfall>,
) -> Result<(), SnapshotError> {
    let director = Director::find(graph).ok_or(SnapshotError::NotRunning)?;
    Director::undo_drawing(graph);
    let own = graph[director].try_get_script_mut::<Director>().ok_or(SnapshotError::NotRunning)?;
    let mut game = std::mem::take(&mut own.game);
    game.director = director;
    game.restore_loaded(graph);
    let result = change(&mut game, graph);
    if let Some(own) = graph[director].try_get_script_mut::<Director>() {
        own.game = game;
    }
    result.map_err(|shortfall| match shortfall {
        Shortfall::Lost(names) => SnapshotError::Lost(names),
        Shortfall::Data(cause) => SnapshotError::Data(cause),
    })
}
