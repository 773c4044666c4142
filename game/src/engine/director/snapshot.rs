//! A moment of a running scene, to go back to.

use super::{Characters, Director, director::Game, saving::State};
use crate::{
    data::{Live, Packed, seal, unseal},
    engine::{
        nodes::Updater,
        scripts::{Player, PlayerView, restore_piece, save_pieces},
    },
    sim::{
        character::{Character, Intent, Mailbox},
        collision::{LooseBody, Push},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// The state of every character and [`LevelPiece`](crate::LevelPiece) of a running scene. Restoring it and going on gives the same bytes as never
/// having stopped. Loose bodies go back too, but the physics keeps its contacts, so they go on only nearly as they did.
///
/// It holds no settings and no nodes: a character that has since been removed stays so, and one that has since been
/// spawned is left as it is, unless a Spawner added it. To have those too, save the scene with the engine, which includes all this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    scripts: Vec<(Handle<Node>, ScriptState)>,
    #[serde(default)]
    bodies: Vec<LooseBody>,
    #[serde(default)]
    pushes: Vec<Push>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum ScriptState {
    Character(Intent, Mailbox),
    Player(PlayerView),
    /// With the place of its script.
    Piece(usize, Packed),
}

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
}

impl Snapshot {
    /// Takes one.
    pub fn take(graph: &Graph) -> Result<Self, SnapshotError> {
        let director = Director::find(graph).and_then(|node| graph[node].try_get_script::<Director>());
        let game = &director.filter(|director| director.game.loaded.is_empty()).ok_or(SnapshotError::NotRunning)?.game;
        let mut scripts = Vec::new();
        for (handle, node) in graph.pair_iter().filter(|(_, node)| node.script_count() > 0) {
            let character =
                node.try_get_script::<Character>().map(|own| ScriptState::Character(own.intent, own.mailbox.0.clone()));
            let player = node.try_get_script::<Player>().map(|own| ScriptState::Player(own.view.0));
            scripts.extend([character, player].into_iter().flatten().map(|state| (handle, state)));
            for piece in save_pieces(node) {
                let (index, state) = piece.map_err(SnapshotError::Data)?;
                scripts.push((handle, ScriptState::Piece(index, state)));
            }
        }
        let (bodies, pushes) = (game.characters.loose_bodies(graph), game.characters.pushes.clone());
        Ok(Self { state: State::of(&game.characters).map_err(SnapshotError::Data)?, scripts, bodies, pushes })
    }

    /// Takes the scene that it was taken of back to that moment. Bones and cameras follow in the next tick.
    pub fn restore(&self, graph: &mut Graph) -> Result<(), SnapshotError> {
        self.restore_after(graph, |_, _| {})
    }

    /// The same for another run of the scene, which may have been edited, and whose characters may have only just been added.
    pub(crate) fn transplant(mut self, graph: &mut Graph) -> Result<(), SnapshotError> {
        self.state.index.search_again();
        self.restore_after(graph, |characters, graph| self.state.enlist(characters, graph))
    }

    /// It leaves out what only smooths the poses of those who have no camera, which is most of its size.
    pub(crate) fn without_looks(mut self) -> Self {
        self.state.forget_blends();
        self
    }

    fn restore_after(
        &self,
        graph: &mut Graph,
        prepare: impl FnOnce(&mut Characters, &mut Graph),
    ) -> Result<(), SnapshotError> {
        let director = Director::find(graph).ok_or(SnapshotError::NotRunning)?;
        let swap = |graph: &mut Graph, game: &mut Game| {
            graph[director]
                .try_get_script_mut::<Director>()
                .into_iter()
                .for_each(|own| std::mem::swap(&mut own.game, game));
        };
        let mut game = Game::default();
        swap(graph, &mut game);
        game.restore_loaded(graph);
        prepare(&mut game.characters, graph);
        self.bodies.iter().for_each(|body| body.restore(graph));
        let stale = std::mem::replace(&mut game.characters.pushes, self.pushes.clone());
        stale.into_iter().map(Push::undone).chain(self.pushes.iter().copied()).for_each(|push| push.apply(graph));
        let result = self.state.clone().restore(&mut game.characters, graph);
        for runtime in game
            .characters
            .running
            .iter_mut()
            .filter(|runtime| graph.is_valid_handle(runtime.pawn.node))
            .collect::<Vec<_>>()
        {
            runtime.nodes.place(graph, runtime.pawn.node, &runtime.pawn.body, Updater::Engine);
        }
        swap(graph, &mut game);
        let restored = self.scripts.iter().filter_map(|(node, state)| state.restore(graph, *node));
        let result = restored.fold(result, |before, own| own.and(before));
        // Those whom a piece has just removed were never there, and so must not take their leave.
        swap(graph, &mut game);
        game.characters.running.retain(|runtime| graph.is_valid_handle(runtime.pawn.node));
        game.characters.refill_roster();
        swap(graph, &mut game);
        result.map_err(SnapshotError::Data)
    }

    /// Its bytes, which later releases can read too.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SnapshotError> {
        seal(self).map_err(SnapshotError::Data)
    }

    /// Reads what [`Self::to_bytes`] gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        unseal(bytes).map_err(SnapshotError::Data)
    }
}

impl ScriptState {
    /// None if the script is gone.
    fn restore(&self, graph: &mut Graph, handle: Handle<Node>) -> Option<Result<(), String>> {
        let node = graph.try_get_node_mut(handle).ok()?;
        match self {
            Self::Character(intent, mailbox) => {
                let character = node.try_get_script_mut::<Character>()?;
                (character.intent, character.mailbox) = (*intent, Live(mailbox.clone()));
            }
            Self::Player(view) => node.try_get_script_mut::<Player>()?.view = Live(*view),
            Self::Piece(index, state) => return Some(restore_piece(graph, handle, *index, state)),
        }
        Some(Ok(()))
    }
}
