//! What game code can ask about a running scene.

use super::{Characters, Director};
use crate::{
    math::{Isometry, Vec3, place},
    sim::{
        ai::enemy::sees,
        collision::Solids,
        motor::Surroundings,
        moves::{
            framework::Move,
            vault::{ProbeRecord, Stance, Vaulter, attempt},
        },
        navigation::{crowd::OffMeshRecovery, links::Link, path::Navmesh},
        step::{Runtime, Trial, world_of},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// Answers about a running scene as it was after the last tick. Asking changes nothing.
#[derive(Clone, Copy)]
pub struct Questions<'a> {
    graph: &'a Graph,
    characters: &'a Characters,
}

/// A way over the navmesh and its links.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Its corners and the ends of its links, after the start.
    pub points: Vec<Vec3>,
    /// Whether it gets all the way. If not, it ends as near as can be reached.
    pub is_complete: bool,
}

impl<'a> Questions<'a> {
    /// None until the scene's first character has started, and inside a move or a controller, which have a
    /// [`World`](crate::World) instead.
    pub fn of(graph: &'a Graph) -> Option<Self> {
        Some(Self { graph, characters: Director::characters(graph)? })
    }

    /// The level, to cast against as characters do.
    pub fn solids(&self) -> Solids<'a> {
        self.characters.level(self.graph).solids
    }

    /// What would come of a character pressing the vault key now, with all that was cast and measured.
    pub fn probe(&self, character: Handle<Node>) -> Option<ProbeRecord> {
        let (Runtime { config, pawn, .. }, level) = (self.runtime(character)?, self.characters.level(self.graph));
        Some(attempt(config.moves.get::<Vaulter>(pawn)?, Stance::of(&pawn.body), world_of!(config, level, &[])).record)
    }

    /// What would come of a character being asked for a move by name, from where it stands. None if it has no such move.
    pub fn try_move(&self, character: Handle<Node>, name: &str) -> Option<Trial> {
        let Runtime { config, pawn, .. } = self.runtime(character)?;
        config.try_move(name, self.solids(), Stance::of(&pawn.body), true)
    }

    /// The path between two points for the scene's first enemy, or else its first character, over links of every kind.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let running = &self.characters.running;
        let runtime = running.iter().find(|runtime| runtime.config.navigates()).or(running.first())?;
        Path::over(&*self.navmesh_of(runtime)?, from, to, &|_| true)
    }

    /// The path from a character to a point, on the navmesh for its size and over the links whose moves it may use.
    /// One who is shut in where there is no navmesh has a path that ends where it stands.
    pub fn path_of(&self, character: Handle<Node>, to: Vec3) -> Option<Path> {
        let runtime @ Runtime { config, pawn, .. } = self.runtime(character)?;
        let kinds = config.enemy().map(|enemy| enemy.links.clone()).unwrap_or_default();
        let (navmesh, feet) = (self.navmesh_of(runtime)?, pawn.body.position);
        let around = Surroundings::new(&config.motor, self.solids().blocking(config.blocked), &[]);
        let way_out = match OffMeshRecovery::of(&pawn.body, around, &navmesh) {
            Some(OffMeshRecovery::Shut) => return Some(Path { points: vec![feet], is_complete: false }),
            Some(OffMeshRecovery::Open(steps)) => steps,
            None => Vec::new(),
        };
        let is_able = |link: &Link| link.is_open_to(pawn, &config.moves, &kinds);
        let path = Path::over(&navmesh, way_out.last().copied().unwrap_or(feet), to, &is_able)?;
        Some(Path { points: [way_out, path.points].concat(), ..path })
    }

    /// What a character's move of a type remembers, such as its stamina.
    /// [`Character::set_move_state`](crate::Character::set_move_state) changes it.
    pub fn move_state<M: Move>(&self, character: Handle<Node>) -> Option<&'a M::State> {
        Some(&self.runtime(character)?.config.moves.slot::<M>()?.state)
    }

    /// The nearest point to `to` that can be reached from `from`.
    pub fn nearest_reachable(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.path(from, to)?.points.pop()
    }

    /// Whether a character can see a node. An enemy's sight radius and view angle count; anyone else sees all round.
    pub fn can_see(&self, character: Handle<Node>, other: Handle<Node>) -> bool {
        let Some(Runtime { config, pawn, .. }) = self.runtime(character) else { return false };
        let level = self.characters.level(self.graph);
        let world = world_of!(config, level, &[]);
        world.target(other).is_some_and(|target| match config.enemy() {
            _ if !pawn.is_alive() => false,
            Some(enemy) => sees(enemy, pawn, world, &target, pawn.commands.target == Some(other)),
            None => world.has_line_of_sight(pawn, &target),
        })
    }

    /// Why a character does what it does, in a sentence, if its [`Controller`](crate::Controller) can say.
    pub fn why(&self, character: Handle<Node>) -> Option<String> {
        let (Runtime { config, pawn, .. }, level) = (self.runtime(character)?, self.characters.level(self.graph));
        config.controller.as_ref()?.explain(pawn, &config.moves, world_of!(config, level, &[]))
    }

    /// The characters that are in a sensor collider, the dead too.
    pub fn inside(&self, sensor: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + use<'a> {
        let inside = self.characters.running.iter().filter(move |runtime| runtime.volumes.contains(&sensor));
        inside.map(|runtime| runtime.pawn.node)
    }

    /// The living characters that would be left with no room if a rigid body made a motion in the world.
    pub fn squeezed_by(&self, body: Handle<Node>, motion: Isometry) -> Vec<Handle<Node>> {
        let Ok(node) = self.graph.try_get_node(body) else { return Vec::new() };
        self.solids().after(node, motion, |solids| {
            let is_squeezed = |Runtime { config, pawn, .. }: &&Runtime| {
                let (mut own, feet) = (pawn.body, pawn.body.position);
                own.position = if own.stands_on(self.graph, body) { place(&motion, feet) } else { feet };
                let around = Surroundings::new(&config.motor, solids.blocking(config.blocked), &[]);
                own.yield_to_movers(around, own.position - feet).is_some()
            };
            let living = self.characters.running.iter().filter(|runtime| runtime.is_enabled && runtime.pawn.is_alive());
            living.filter(is_squeezed).map(|runtime| runtime.pawn.node).collect()
        })
    }

    fn navmesh_of(&self, runtime: &Runtime) -> Option<Arc<Navmesh>> {
        let mut navmeshes = self.characters.navmeshes.borrow_mut();
        navmeshes.provide(&runtime.config, &self.characters.site(self.graph));
        Some(navmeshes.of(&runtime.config)?.navmesh().clone())
    }

    fn runtime(&self, character: Handle<Node>) -> Option<&'a Runtime> {
        self.characters.running.iter().find(|runtime| runtime.pawn.node == character)
    }
}

impl Path {
    fn over(navmesh: &Navmesh, from: Vec3, to: Vec3, is_able: &dyn Fn(&Link) -> bool) -> Option<Self> {
        let route = navmesh.route_by(from, to, is_able, &|_| Some(0.0));
        (!route.steps.is_empty()).then(|| Self { points: route.points().collect(), is_complete: route.complete })
    }
}
