//! Takes a running scene to another moment.

use super::{ExactMoment, SavedMoment, format::ScriptState};
use crate::{
    data::Live,
    engine::{
        game::Game,
        physics::{BodyState, SlidingBody, create_in_physics},
        reading::{WARM_UP_TICKS, upgrade_pieces},
        scripts::Player,
        view::{CharacterView, Past, ViewState, show_pieces},
    },
    math::Isometry,
    shared::Shared,
    sim::{
        Id,
        actor::{Actor, Events},
        character::Character,
        collision::{ColliderEdit, Push},
        step::{CharacterChange, Details, Inputs, Navmeshes, SavedSimulation, SceneChange, Simulation, SyncTest},
    },
};
use fyrox::fxhash::FxHashSet;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

/// What a saved moment is being restored in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    /// The scene that it was taken of.
    SameScene,
    /// A saved game that has just been loaded, and whose Director runs nobody yet.
    LoadedScene,
    /// Another run of the scene, which may have been edited, and may have characters that the moment has not.
    OtherRun,
}

/// Why a moment was not restored in full. All the rest of it was.
pub(crate) enum Shortfall {
    /// The names of the characters whose nodes are gone for good.
    Lost(Vec<String>),
    Data(String),
}

impl Game {
    /// Has the scene go on from another simulation of its level. The scene's own colliders stay as they are.
    pub fn adopt(&mut self, graph: &mut Graph, simulation: &Simulation) -> Result<(), Shortfall> {
        let colliders = std::mem::take(&mut self.simulation.colliders);
        *self.simulation = simulation.clone();
        self.simulation.colliders = colliders;
        let lost = self.write_population(graph, &mut Events::default());
        self.order_views();
        self.settle(graph, simulation.engine_moved_colliders());
        if lost.is_empty() { Ok(()) } else { Err(Shortfall::Lost(lost)) }
    }

    pub fn restore_exact(&mut self, graph: &mut Graph, moment: &ExactMoment) -> Result<(), Shortfall> {
        // One that was there, and had yet to join, does that again.
        let was_there = |node| moment.scripts.iter().any(|(own, _)| *own == node);
        let is_early =
            |view: &mut CharacterView| moment.simulation.population.get(view.node).is_none() && was_there(view.node);
        let is_same_cast =
            self.views.all.iter().map(|view| view.node).eq(moment.simulation.population.actors.iter().map(Actor::id));
        for mut view in self.views.all.extract_if(.., |view| !is_same_cast && is_early(view)) {
            view.release(graph);
            self.newcomers.push(view.node);
        }
        let result = self.adopt(graph, &moment.simulation);
        self.remove_unjoined(graph, &moment.scripts);
        let mut states = moment.simulation.population.actors.iter().zip(&moment.views);
        for view in &mut self.views.all {
            let Some((_, (state, camera))) = states.find(|(actor, _)| actor.id() == view.node) else { break };
            view.restore(state.clone(), *camera, graph);
        }
        (self.clock, self.index, self.messages) = (moment.clock, moment.index.clone(), moment.messages.clone());
        self.restore_bodies(graph, &moment.bodies, moment.pushes.clone());
        restore_scripts(graph, &moment.scripts);
        result
    }

    pub fn restore_saved(
        &mut self,
        graph: &mut Graph,
        moment: &SavedMoment,
        destination: Destination,
    ) -> Result<(), Shortfall> {
        let (details, mut saved) = (&moment.details, moment.simulation.clone());
        let scripts: Vec<_> = details.get_or_default("scripts");
        saved.pieces.iter_mut().for_each(|pieces| pieces.extend(upgrade_pieces(graph, &moment.first_pieces)));
        self.index = details.get_or_default("index");
        if destination == Destination::OtherRun || saved.pieces.is_none() {
            self.index.search_again();
        }
        let index = self.index.clone();
        if destination == Destination::LoadedScene {
            for piece in saved.pieces.iter().flatten() {
                piece.platform.into_iter().for_each(|platform| self.pieces.adopt(graph, piece.id, platform.start));
            }
        }
        let lost = self.enlist(graph, &saved, &moment.views, destination);
        if destination == Destination::SameScene {
            self.remove_unjoined(graph, &scripts);
        }
        self.index.search_again();
        self.index.update(graph, 0.0);
        let mut inputs = self.read_level(graph);
        // Nobody is active before the navmeshes are back, or they would be baked anew.
        inputs.changes.retain(|change| !matches!(change, SceneChange::Character(_, CharacterChange::Presence(_))));
        self.simulation.step(&inputs);
        if destination != Destination::OtherRun && saved.pieces.is_some() {
            self.index = index;
        }
        let result = self.simulation.restore(&saved);
        match details.get("navmeshes") {
            Some(navmeshes) if destination == Destination::LoadedScene => {
                self.simulation.navmeshes = Navmeshes::load(navmeshes)
            }
            Some(navmeshes) => self.simulation.navmeshes.restore(navmeshes),
            None => {}
        }
        self.order_views();
        for (node, own) in &moment.views {
            let (poser, age) = (own.get_or_default("poser"), own.get("age").unwrap_or(WARM_UP_TICKS));
            let (unposed_for, has_settled) = (own.get_or_default("unposed_for"), own.get_or_default("has_settled"));
            let state = ViewState { unposed_for, age, has_settled, ..ViewState::default() };
            state.pose.get().poser = poser;
            self.views
                .get_mut(*node)
                .into_iter()
                .for_each(|view| view.restore(state.clone(), own.get_or_default("camera"), graph));
        }
        (self.clock, self.messages) = (details.get_or_default("clock"), details.get_or_default("messages"));
        self.swept.extend(details.get_or_default::<Vec<Id>>("swept"));
        self.restore_bodies(graph, &details.get_or_default::<Vec<_>>("bodies"), details.get_or_default("pushes"));
        self.settle(graph, saved.details.get_or_default("moving_colliders"));
        restore_scripts(graph, &scripts);
        result.map_err(Shortfall::Data)?;
        if lost.is_empty() || destination != Destination::SameScene { Ok(()) } else { Err(Shortfall::Lost(lost)) }
    }

    /// Has the simulation and the scene hold those whom a saved one has. It returns the names of any that cannot be had.
    fn enlist(
        &mut self,
        graph: &mut Graph,
        saved: &SavedSimulation,
        views: &[(Handle<Node>, Details)],
        destination: Destination,
    ) -> Vec<String> {
        self.archetypes.forget_references();
        let mut events = Events::default();
        let is_saved = |id| saved.characters.iter().any(|own| own.id == id);
        let Simulation { population, pieces, .. } = &mut *self.simulation;
        let is_spawned = |id| population.spawned.iter().any(|own| own.id == id);
        population.actors.retain(|actor| {
            let stays = is_saved(actor.id()) || destination == Destination::OtherRun && !is_spawned(actor.id());
            stays && graph.try_get_node(actor.id()).is_ok_and(|node| node.has_script::<Character>())
        });
        population.spawned.clone_from(&saved.spawned);
        for own in &mut population.spawned {
            let of_piece = pieces.get(own.by).and_then(|piece| piece.slots.iter().find_map(|slot| slot.prefab()));
            own.resource = graph
                .try_get_node(own.id)
                .ok()
                .and_then(|node| node.resource().map(Shared::from))
                .or(of_piece.map(|own| own.resource.clone()));
        }
        // In another run, one that a piece has added here may stand for one that the moment has.
        self.spawned.retain(|own| !is_saved(own.id));
        let mut lost = self.write_population(graph, &mut events);
        let mut inputs = Inputs::instant();
        for (node, own) in views {
            let (skeleton, camera, nodes) =
                (own.get_or_default("skeleton"), own.get_or_default("camera_nodes"), own.get("nodes"));
            if let Some(mut view) = self.parking.bring_back(graph, *node) {
                view.release(graph);
                view.config.rig.iter().for_each(|rig| rig.skeleton.apply(&rig.skeleton.rest, graph));
            }
            match graph.try_get_node(*node) {
                Ok(own) if own.has_script::<Character>() => {
                    self.admit(graph, *node, Past { skeleton, camera, nodes }, &mut inputs)
                }
                _ => lost.push(format!("the character of node {node}")),
            }
        }
        if destination == Destination::LoadedScene {
            // A body that physics does not know yet would be placed a hair differently in its first tick.
            create_in_physics(graph);
        }
        self.simulation.step(&inputs);
        self.order_views();
        lost
    }

    fn restore_bodies(&mut self, graph: &mut Graph, bodies: &[BodyState], pushes: Vec<Push>) {
        bodies.iter().for_each(|body| body.restore(graph));
        let stale = std::mem::replace(&mut self.pushes, pushes);
        stale.into_iter().map(Push::undone).chain(self.pushes.iter().copied()).for_each(|push| push.apply(graph));
        self.sliding = SlidingBody::all(graph, self.simulation.colliders.solids(), &self.pushes);
    }

    /// Removes the characters that game code has added since a moment, and that no tick has seen yet.
    fn remove_unjoined(&mut self, graph: &mut Graph, scripts: &[(Handle<Node>, ScriptState)]) {
        let known = FxHashSet::from_iter(
            scripts.iter().map(|(node, _)| *node).chain(self.views.all.iter().map(|view| view.node)),
        );
        let is_new = |(handle, node): &(Handle<Node>, &Node)| node.has_script::<Character>() && !known.contains(handle);
        for node in Vec::from_iter(graph.pair_iter().filter(is_new).map(|(handle, _)| handle)) {
            if graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
    }

    /// Ends a restoring: the simulation gets the settings that the scene has now, and the nodes their places.
    fn settle(&mut self, graph: &mut Graph, mut engine_moved: Vec<(Id, Isometry)>) {
        let mut inputs = Inputs::instant();
        for (view, actor) in self.views.all.iter().zip(&self.simulation.population.actors) {
            if !Arc::ptr_eq(&view.config, &actor.config) {
                inputs.change(view.node, CharacterChange::Config(view.config.clone()));
            }
        }
        let colliders = &self.simulation.colliders;
        engine_moved.retain(|(id, pose)| {
            colliders
                .get(*id)
                .is_some_and(|own| own.data.traits.platform.is_none() && (own.pose != *pose || !own.can_move))
        });
        inputs.colliders.extend(engine_moved.iter().map(|&(id, pose)| ColliderEdit::Place(id, pose)));
        let displaced = Vec::from_iter(engine_moved.into_iter().map(|(id, _)| id));
        self.unsent.retain(|edit| !displaced.contains(&edit.id()));
        self.unsent.extend(self.colliders.repeat(&displaced));
        self.simulation.step(&inputs);
        self.sync_test.iter_mut().for_each(SyncTest::forget);
        self.pieces.write_platforms(graph, &self.simulation.pieces, true);
        show_pieces(&self.simulation.pieces.all, graph, 0.0);
        for (view, actor) in self.views.all.iter_mut().zip(&self.simulation.population.actors) {
            view.place(graph, &actor.pawn.body);
            view.camera.iter().for_each(|camera| camera.follow_locks(graph, &self.simulation.pieces.weapon_locks));
        }
        self.write_scripts(graph);
    }
}

fn restore_scripts(graph: &mut Graph, scripts: &[(Handle<Node>, ScriptState)]) {
    for (node, state) in scripts {
        let Ok(node) = graph.try_get_node_mut(*node) else { continue };
        match state {
            ScriptState::Character(intent, mailbox) if let Some(character) = node.try_get_script_mut::<Character>() => {
                (character.intent, character.mailbox) = (*intent, Live(mailbox.clone()));
            }
            ScriptState::Player(view) if let Some(player) = node.try_get_script_mut::<Player>() => {
                player.view = Live(*view)
            }
            _ => {}
        }
    }
}
