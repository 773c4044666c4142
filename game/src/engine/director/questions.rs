//! What game code can ask about a running scene.

use super::Director;
use crate::{
    engine::{
        game::Game,
        nodes::world_frame,
        view::{CharacterView, advance_pose},
    },
    math::{Isometry, Vec3, standing},
    pose::Trial,
    sim::{
        actor::Actor,
        ai::enemy::sees,
        character::{Character, Target},
        clips::{Posed, Rig},
        collision::Solids,
        level::framework::{LevelPiece, PieceRef},
        motor::Surroundings,
        moves::{
            framework::{Move, World},
            vault::{
                Vaulter, attempt,
                probing::{ProbeRecord, Stance},
            },
        },
        navigation::{
            crowd::LocalWalk,
            links::Link,
            path::{Navmesh, Path, RouteCosts},
        },
        step::Simulation,
    },
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// Answers about a running scene as it was after the last tick. Asking changes no outcome.
#[derive(Clone, Copy)]
pub struct Questions<'a> {
    graph: &'a Graph,
    game: &'a Game,
    simulation: &'a Simulation,
}

impl<'a> Questions<'a> {
    /// None until the scene's first character has started, and inside a move or a controller, which have a
    /// [`World`](crate::World) instead.
    pub fn of(graph: &'a Graph) -> Option<Self> {
        Director::game(graph).map(|game| Self { graph, game, simulation: &game.simulation })
    }

    /// The level, to cast against as characters do.
    pub fn solids(&self) -> Solids<'a> {
        self.simulation.solids()
    }

    /// What would come of a character pressing the vault key now, with all that was cast and measured.
    pub fn probe(&self, character: Handle<Node>) -> Option<ProbeRecord> {
        let actor @ Actor { moves, pawn, .. } = self.actor(character)?;
        Some(attempt(moves.get::<Vaulter>(pawn)?, Stance::of(&pawn.body), &self.world(actor)).record)
    }

    /// What would come of a character being asked for a move by name, from where it stands. None if it has no such move.
    pub fn try_move(&self, character: Handle<Node>, name: &str) -> Option<Trial> {
        let Actor { config, pawn, .. } = self.actor(character)?;
        config.try_move(name, self.solids(), Stance::of(&pawn.body), true)
    }

    /// The path between two points for the scene's first enemy, or else its first character, over links of every kind.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let actors = &self.simulation.population.actors;
        let actor = actors.iter().find(|actor| actor.config.navigates()).or(actors.first())?;
        self.navmesh_of(actor)?.route_by(from, to, RouteCosts::plain(&|_| true)).as_path()
    }

    /// The path from a character to a point, on the navmesh for its size and over the links whose moves it may use.
    /// One who is shut in where there is no navmesh has a path that ends where it stands.
    pub fn path_of(&self, character: Handle<Node>, to: Vec3) -> Option<Path> {
        let actor @ Actor { config, pawn, .. } = self.actor(character)?;
        let kinds = config.enemy().map(|enemy| enemy.links.clone()).unwrap_or_default();
        let (navmesh, feet) = (self.navmesh_of(actor)?, pawn.body.position);
        let around = Surroundings::new(&config.motor, self.solids().blocking(config.blocked));
        let way_out = match LocalWalk::onto(&navmesh, &pawn.body, around) {
            Some(LocalWalk::Shut) => return Some(Path { points: vec![feet], is_complete: false }),
            Some(LocalWalk::Found(steps)) => steps,
            None => Vec::new(),
        };
        let is_able = |link: &Link| link.is_open_to(pawn, &actor.moves, &kinds);
        let areas = &Vec::from_iter(around.solids.areas(pawn.names()));
        let costs = RouteCosts { areas, ..RouteCosts::plain(&is_able) };
        let path = navmesh.route_by(way_out.last().copied().unwrap_or(feet), to, costs).as_path()?;
        Some(Path { points: [way_out, path.points].concat(), ..path })
    }

    /// What a character's move of a type remembers, such as its stamina.
    /// [`Character::set_move_state`](crate::Character::set_move_state) changes it.
    pub fn move_state<M: Move>(&self, character: Handle<Node>) -> Option<&'a M::State> {
        Some(&self.actor(character)?.moves.slot::<M>()?.state)
    }

    /// What the ground under a character is made of, if that has a [`SurfaceKind`](crate::SurfaceKind) script.
    pub fn surface_under(&self, character: Handle<Node>) -> Option<&'a str> {
        self.solids().surface_of(self.actor(character)?.pawn.body.floor()?)
    }

    /// The nearest point to `to` that can be reached from `from`.
    pub fn nearest_reachable(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.path(from, to)?.points.pop()
    }

    /// Whether a character can see a node. An enemy's sight radius and view angle count; anyone else sees all round.
    pub fn can_see(&self, character: Handle<Node>, other: Handle<Node>) -> bool {
        let Some(actor @ Actor { config, pawn, .. }) = self.actor(character) else { return false };
        let world = &self.world(actor);
        world.target(other).or_else(|| self.plain_target(other)).is_some_and(|target| match config.enemy() {
            _ if !pawn.is_alive() => false,
            Some(enemy) => sees(enemy, pawn, world, &target, pawn.commands.target == Some(other)),
            None => world.has_line_of_sight(pawn, &target),
        })
    }

    /// Why a character does what it does, in a sentence, if its [`Controller`](crate::Controller) can say.
    pub fn why(&self, character: Handle<Node>) -> Option<String> {
        let actor @ Actor { controller, moves, pawn, .. } = self.actor(character)?;
        controller.as_ref()?.explain(pawn, moves, &self.world(actor))
    }

    /// Where the bone of a name is in the world, whether or not it is a node, and however far the character is from a camera.
    /// One who is asked about is posed in every tick for the next seconds. Until then, a far one may be further into a blend.
    pub fn bone(&self, character: Handle<Node>, name: &str) -> Option<Isometry> {
        let (rig, posed) = self.skeleton(character)?;
        Some(*posed.frame(rig.bone(name)?))
    }

    /// The same for all of a character's bones, with the rig that numbers them.
    pub fn skeleton(&self, character: Handle<Node>) -> Option<(&'a Rig, Posed)> {
        const WATCHED_FOR: f32 = 3.0;
        self.view(character)?.0.watched_for.set(WATCHED_FOR);
        Some((self.actor(character)?.config.rig.as_ref()?, self.pose(character)?))
    }

    /// A node's piece of a type, with its state.
    pub fn piece<P: LevelPiece>(&self, node: Handle<Node>) -> Option<PieceRef<'a, P>> {
        self.simulation.piece(node)
    }

    /// The characters that are in a sensor collider, the dead too.
    pub fn inside(&self, sensor: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + use<'a> {
        let inside = self.simulation.population.actors.iter().filter(move |actor| actor.volumes.contains(&sensor));
        inside.map(|actor| actor.pawn.node)
    }

    /// The living characters that would be left with no room if a rigid body made a motion in the world.
    pub fn squeezed_by(&self, body: Handle<Node>, motion: Isometry) -> Vec<Handle<Node>> {
        let (actors, dt) = (&self.simulation.population.actors, self.simulation.rules.step_seconds);
        self.solids().after(
            |collider| collider.body == body,
            motion,
            |ahead| {
                let living = actors.iter().filter(|actor| actor.is_enabled() && actor.pawn.is_alive());
                living.filter(|actor| actor.crowding(&[], ahead, dt).is_some()).map(Actor::id).collect()
            },
        )
    }

    /// Where the game has none of that size, one is kept aside, so that asking changes nothing.
    fn navmesh_of(&self, actor: &Actor) -> Option<Arc<Navmesh>> {
        let Simulation { navmeshes, navigation, .. } = self.simulation;
        if let Some(live) = navmeshes.of(&actor.config, navigation).filter(|live| !live.is_pending) {
            return Some(live.navmesh().clone());
        }
        let (spare, asked_in) = &mut *self.game.spare_navmeshes.borrow_mut();
        let step = self.simulation.steps();
        if asked_in.replace(step) != Some(step) || spare.of(&actor.config, navigation).is_none() {
            spare.catch_up(&actor.config, self.simulation.navmesh_site());
        }
        Some(spare.of(&actor.config, navigation)?.navmesh().clone())
    }

    /// One that was not posed in the last tick is posed now.
    fn pose(&self, character: Handle<Node>) -> Option<Posed> {
        let (view, actor) = self.view(character)?;
        if let Some(rig) = actor.config.rig.as_ref().filter(|rig| !*rig.settings.pose_bones) {
            return Some(
                rig.skeleton.posed_as_nodes(self.graph, &standing(actor.pawn.body.position, actor.pawn.body.yaw)),
            );
        }
        let mut poser = view.state.pose.get().poser.clone();
        if view.state.unposed_for > 0.0 || poser.posed.pose.0.is_empty() {
            advance_pose(&mut poser, actor, self.simulation, view.state.unposed_for);
        }
        Some(poser.posed)
    }

    fn view(&self, character: Handle<Node>) -> Option<(&'a CharacterView, &'a Actor)> {
        let place = self.simulation.place_of(character)?;
        let view = self.game.views.all.get(place).filter(|view| view.node == character)?;
        Some((view, &self.simulation.population.actors[place]))
    }

    /// The matrices that a character's [`SkinnedModel`](crate::internal::SkinnedModel) is drawn with.
    #[doc(hidden)]
    pub fn matrices(&self, character: Handle<Node>) -> Option<Vec<Matrix4<f32>>> {
        let ((view, _), mut matrices) = (self.view(character)?, Vec::new());
        let (body, pose) = (self.graph.try_get_node(character).ok()?.global_transform(), &self.pose(character)?.pose);
        view.model.as_ref()?.add_matrices(&body, pose, view.sword_size, &mut Vec::new(), &mut matrices);
        Some(matrices)
    }

    /// The simulation knows only the plain nodes that something names.
    fn plain_target(&self, node: Handle<Node>) -> Option<Target> {
        let plain = self
            .graph
            .try_get_node(node)
            .ok()
            .filter(|own| own.is_globally_enabled() && !own.has_script::<Character>())?;
        Some(Target::plain(node, world_frame(self.graph, plain).translation.vector))
    }

    fn actor(&self, character: Handle<Node>) -> Option<&'a Actor> {
        self.simulation.actor(character)
    }

    fn world(&self, actor: &'a Actor) -> World<'a> {
        actor.config.world(self.solids(), &self.simulation.roster)
    }
}
