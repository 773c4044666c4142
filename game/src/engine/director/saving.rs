//! The state of a scene's characters as plain data, and the way back from it.

use super::{
    Characters,
    index::SceneIndex,
    sync::{self, Past},
};
use crate::{
    data::Packed,
    engine::{
        physics::create_in_physics,
        view::{
            NodeState,
            camera::{CameraNodes, CameraState},
        },
    },
    math::Isometry,
    pose::Poser,
    sim::{
        ai::AttackTurns,
        character::{Commands, Pawn},
        clips::{Skeleton, Stride},
        moves::framework::SavedMoves,
        navigation::crowd::Way,
        step::{Level, Navmeshes, Runtime, SavedNavmeshes, world_of},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};

/// A field that is added to anything in here needs `#[serde(default)]`, so that older saves still load.
const VERSION: u32 = 1;

/// All that changes from tick to tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    characters: Vec<CharacterState>,
    pub index: SceneIndex,
    turns: AttackTurns,
    navmeshes: SavedNavmeshes,
    moving_colliders: Vec<(Handle<Node>, Isometry)>,
    time: f64,
    #[serde(default)]
    last_dt: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct CharacterState {
    pawn: Pawn,
    asked: Commands,
    way: Option<Way>,
    moves: SavedMoves,
    controller: Option<Packed>,
    stride: Stride,
    poser: Poser,
    camera: Option<CameraState>,
    volumes: Vec<Handle<Node>>,
    age: u32,
}

/// What a saved scene needs on top of that, since its nodes are no longer as they were when the game began.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedGame {
    version: u32,
    state: State,
    /// In the order of the state's characters.
    pasts: Vec<(Option<Skeleton>, Option<CameraNodes>, NodeState)>,
}

impl State {
    pub fn of(characters: &Characters) -> Result<Self, String> {
        Self::with(characters.navmeshes.borrow().save(false), characters)
    }

    fn with(navmeshes: SavedNavmeshes, characters: &Characters) -> Result<Self, String> {
        Ok(Self {
            characters: characters.running.iter().map(CharacterState::of).collect::<Result<_, _>>()?,
            index: characters.index.clone(),
            turns: characters.turns.clone(),
            navmeshes,
            moving_colliders: characters.solids.moving_frames(),
            time: characters.time,
            last_dt: characters.last_dt,
        })
    }

    /// Has a scene run its characters, in its order, and any others after them.
    pub fn enlist(&self, characters: &mut Characters, graph: &mut Graph) {
        self.characters.iter().for_each(|saved| characters.register(graph, saved.pawn.node, 0, false));
        let place = |node| self.characters.iter().position(|saved| saved.pawn.node == node).unwrap_or(usize::MAX);
        characters.running.sort_by_cached_key(|runtime| place(runtime.pawn.node));
    }

    pub fn forget_blends(&mut self) {
        self.characters.iter_mut().filter(|own| own.camera.is_none()).for_each(|own| own.poser.forget_blend());
    }

    /// It restores all that it can, and the error is about the last thing that it could not.
    pub fn restore(self, characters: &mut Characters, graph: &mut Graph) -> Result<(), String> {
        (characters.index, characters.turns, characters.time) = (self.index, self.turns, self.time);
        characters.last_dt = self.last_dt;
        characters.solids.recall(self.moving_colliders);
        characters.navmeshes.get_mut().restore(self.navmeshes);
        let mut result = Ok(());
        for (place, saved) in self.characters.into_iter().enumerate() {
            // Most are where they were, and a crowd must not be searched for each.
            let is_own = |&index: &usize| {
                characters.running.get(index).is_some_and(|runtime| runtime.pawn.node == saved.pawn.node)
            };
            let Some(index) = [place].into_iter().chain(0..characters.running.len()).find(is_own) else { continue };
            let level =
                Level { solids: characters.solids.solids(graph), roster: &characters.roster, clips: &characters.clips };
            let runtime = &mut characters.running[index];
            result = saved.restore(runtime, level).map_err(|cause| format!("{}: {cause}", runtime.name)).and(result);
        }
        characters.refill_roster();
        result
    }
}

impl CharacterState {
    fn of(runtime: &Runtime) -> Result<Self, String> {
        Ok(Self {
            pawn: runtime.pawn.clone(),
            asked: runtime.asked.clone(),
            way: runtime.way,
            moves: runtime.config.moves.save()?,
            controller: runtime.config.controller.as_ref().map(|controller| controller.save()).transpose()?,
            stride: runtime.stride,
            poser: runtime.poser.without_result(),
            camera: runtime.camera.as_ref().map(|camera| camera.state),
            volumes: runtime.volumes.clone(),
            age: runtime.age,
        })
    }

    fn restore(self, runtime: &mut Runtime, level: Level) -> Result<(), String> {
        let config = &mut runtime.config;
        let number = self.pawn.number.or(runtime.pawn.number);
        runtime.pawn = Pawn { number, max_health: config.health, team: config.team, ..self.pawn };
        (runtime.asked, runtime.poser, runtime.volumes) = (self.asked, self.poser, self.volumes);
        (runtime.age, runtime.heard, runtime.way, runtime.stride) = (self.age, 0, self.way, self.stride);
        if let Some((camera, state)) = runtime.camera.as_mut().zip(self.camera) {
            camera.state = state;
        }
        let moves = config.moves.restore(self.moves, &mut runtime.pawn, world_of!(config, level, &[]));
        let controller = config.controller.as_mut();
        controller
            .map_or(Ok(()), |controller| controller.restore(self.controller.as_ref(), runtime.pawn.seed))
            .and(moves)
    }
}

impl SavedGame {
    pub fn of(characters: &Characters) -> Result<Self, String> {
        let past = |runtime: &Runtime| {
            let skeleton = runtime.config.rig.as_ref().map(|rig| rig.skeleton.clone());
            (skeleton, runtime.camera.as_ref().map(|camera| camera.nodes.clone()), runtime.nodes.clone())
        };
        Ok(Self {
            version: VERSION,
            // A new bake would place its links differently from one that has followed the level.
            state: State::with(characters.navmeshes.borrow().save(true), characters)?,
            pasts: characters.running.iter().map(past).collect(),
        })
    }

    /// For a scene that has just been loaded, and whose Director runs nobody yet.
    pub fn restore(mut self, characters: &mut Characters, graph: &mut Graph) -> Result<(), String> {
        if self.version > VERSION {
            return Err(format!("it is of version {}, and this game reads up to {VERSION}", self.version));
        }
        for (saved, (skeleton, camera, nodes)) in self.state.characters.iter().zip(self.pasts) {
            let (pawn, past) = (&saved.pawn, Past { skeleton, camera, nodes: Some(nodes) });
            if graph.is_valid_handle(pawn.node) {
                characters.running.extend(sync::register(
                    graph,
                    pawn.node,
                    pawn.seed,
                    past,
                    characters.clips.get_mut(),
                ));
            }
        }
        // A body that physics does not know yet would be placed a hair differently in its first tick.
        create_in_physics(graph);
        let navmeshes = Navmeshes::load(std::mem::take(&mut self.state.navmeshes), graph);
        let result = self.state.restore(characters, graph);
        characters.navmeshes = navmeshes.into();
        result
    }
}
