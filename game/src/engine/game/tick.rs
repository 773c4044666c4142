//! One tick: the scene is read, the simulation takes its steps, and the scene shows the result.

use super::{Game, Messages, clock::DueSteps, slots::spare_ids};
use crate::{
    engine::{
        nodes::{for_each_with_node, world_node},
        physics::{SlidingBody, is_moved_by_physics, step_physics},
        reading::{has_news, read_controls, read_navigation, read_settings},
        scripts::pieces_of,
        view::show_pieces,
    },
    math::mix_frames,
    sim::{
        actor::Events,
        collision::ColliderEdit,
        step::{Inputs, Rules, SceneChange},
    },
};
use fyrox::{
    graph::SceneGraph,
    scene::{Scene, graph::Graph, rigidbody::RigidBody},
};

impl Game {
    /// Reads the scene and takes the steps that are due. `dt` is the tick's length in the game's seconds.
    pub fn play(&mut self, graph: &mut Graph, rules: Rules, due: DueSteps, dt: f32) -> Events {
        let mut first = Inputs::instant();
        first.changes.extend((rules != self.simulation.rules).then_some(SceneChange::Rules(rules)));
        let mut events = self.read_population(graph, first, dt);
        let mut inputs = self.read_level(graph);
        for (view, actor) in
            self.views.all.iter_mut().zip(&self.simulation.population.actors).filter(|(view, _)| view.has_news)
        {
            read_controls(view, actor, graph, &mut inputs);
        }
        inputs
            .requests
            .iter()
            .filter_map(|(_, request)| request.subject())
            .for_each(|node| self.index.note_named(graph, node));
        let landmarks = self.index.read_landmarks(graph, &self.simulation.roster.landmarks);
        inputs.changes.extend(landmarks.map(SceneChange::Landmarks));
        inputs.changes.extend(spare_ids(graph, self.director, &self.simulation).map(SceneChange::SpareIds));
        Messages { signals: inputs.signals, level_events: inputs.level_events } = std::mem::take(&mut self.messages);
        self.take_steps(graph, inputs, due, &mut events);
        self.write_population(graph, &mut events);
        self.views.hear(&events, self.simulation.solids(), graph);
        self.write_to_physics(graph, &mut events);
        events
    }

    /// What has changed of the level, its pieces and its characters' settings. No time passes with these inputs.
    pub fn read_level(&mut self, graph: &mut Graph) -> Inputs {
        let (mut inputs, simulation) = (Inputs::instant(), &self.simulation);
        self.pieces.read(graph, &self.index.pieces, &simulation.pieces, &mut self.archetypes, &mut inputs);
        let has_new_pieces = inputs
            .changes
            .iter()
            .any(|change| matches!(change, SceneChange::Piece(piece) if simulation.pieces.get(piece.id).is_none()));
        let mut has_newcomers = false;
        let (actors, world) = (&simulation.population.actors, world_node(graph));
        for_each_with_node(
            graph,
            &mut self.views.all,
            |view| view.node,
            |place, view, node| {
                view.has_news = actors.get(place).is_some_and(|actor| has_news(view, actor, node, world));
            },
        );
        for (view, actor) in self.views.all.iter_mut().zip(actors).filter(|(view, _)| view.has_news) {
            if view.has_changed && pieces_of(&graph[view.node]).next().is_some() {
                self.index.note_piece(view.node);
            }
            read_settings(view, actor, graph, &mut self.archetypes, &mut inputs);
        }
        for view in &self.views.all {
            has_newcomers |= view.state.age == 0;
            view.config.landmarks.iter().for_each(|&node| self.index.note_named(graph, node));
        }
        let looks_for_navmesh = simulation.navmeshes.is_empty() && (has_newcomers || has_new_pieces);
        let navigation = read_navigation(graph, &self.index.markers, &simulation.navigation, looks_for_navmesh);
        inputs.changes.extend(navigation.map(SceneChange::Navigation));
        inputs.colliders = std::mem::take(&mut self.unsent);
        let edits = self.colliders.read(graph, &self.pieces.bodies);
        inputs.colliders.retain(|older| edits.iter().all(|newer| newer.id() != older.id()));
        inputs.colliders.extend(edits);
        inputs
    }

    /// Whether the physics must be taken through a tick in as many parts as that has steps.
    pub fn has_loose_bodies(&self, graph: &Graph) -> bool {
        self.bodies.loose(graph).next().is_some()
    }

    /// Tells the scripts, and shows the result of the steps, `dt` seconds of the game after the last time.
    pub fn show(&mut self, scene: &mut Scene, dt: f32) {
        show_pieces(&self.simulation.pieces.all, &mut scene.graph, dt);
        self.views.show(&self.simulation.0, scene, &self.index.cameras, dt);
    }

    /// Tells each character's scripts how it stands.
    pub fn write_scripts(&self, graph: &mut Graph) {
        self.views.all.iter().zip(&self.simulation.population.actors).for_each(|(view, actor)| {
            graph.try_get_node_mut(view.node).into_iter().for_each(|node| view.write_scripts(actor, node))
        });
    }

    /// Call it after each step of the physics. That was `dt` long, unless the physics has a length of its own.
    pub fn carry_over_seams(&mut self, graph: &mut Graph, dt: f32) {
        let dt = graph.physics.integration_parameters.dt.unwrap_or(dt);
        for body in std::mem::take(&mut self.sliding) {
            body.carry_over_seam(graph, self.simulation.colliders.solids(), dt);
        }
    }

    /// What the engine has moved in the tick gets there in equal parts, one in each step.
    fn take_steps(&mut self, graph: &mut Graph, mut inputs: Inputs, due: DueSteps, events: &mut Events) {
        let colliders = &self.simulation.colliders;
        let start_of = |edit: &ColliderEdit| match edit {
            ColliderEdit::Put(data) if due.count == 0 || !is_moved_by_physics(graph, data.body) => {
                Some((data.clone(), colliders.start_of_drive(data)?))
            }
            _ => None,
        };
        let drives = Vec::from_iter(inputs.colliders.iter().filter(|_| due.count != 1).filter_map(start_of));
        inputs.colliders.retain(|edit| drives.iter().all(|(data, _)| data.id != edit.id()));
        if due.count == 0 {
            self.unsent.extend(drives.into_iter().map(|(data, _)| ColliderEdit::Put(data)));
            return events.append(self.step(&inputs));
        }
        let has_loose_bodies = due.count > 1 && self.has_loose_bodies(graph);
        for step in 1..=due.count {
            let share = step as f32 / due.count as f32;
            inputs.colliders.extend(drives.iter().map(|(data, start)| match step == due.count {
                true => ColliderEdit::Put(data.clone()),
                false => ColliderEdit::Drive(data.id, mix_frames(start, &data.pose, share)),
            }));
            events.append(self.step(&Inputs { time_scale: due.time_scale, engine_paces: due.engine_paces, ..inputs }));
            inputs = Inputs::default();
            if step < due.count && has_loose_bodies {
                self.write_to_physics(graph, events);
                step_physics(
                    graph,
                    Vec::from_iter(self.bodies.loose(graph)).into_iter().chain(self.pieces.bodies.iter().copied()),
                );
                self.carry_over_seams(graph, due.span / due.count as f32);
                inputs.colliders = self.colliders.read_moved(graph, &self.pieces.bodies);
            }
        }
    }

    /// Readies the physics for its next step: platforms are sent on, and loose bodies are pushed and meet characters.
    fn write_to_physics(&mut self, graph: &mut Graph, events: &mut Events) {
        self.pieces.write_platforms(graph, &self.simulation.pieces, false);
        self.pushes = std::mem::take(&mut events.pushes);
        self.pushes.iter().for_each(|push| push.apply(graph));
        self.sliding = SlidingBody::all(graph, self.simulation.colliders.solids(), &self.pushes);
        let struck =
            Vec::from_iter(self.simulation.population.actors.iter().filter(|actor| !actor.collisions.is_empty()));
        for actor in &struck {
            if let Some(view) = self.views.get_mut(actor.id()) {
                view.place(graph, &actor.pawn.body);
                view.write_collider(actor, graph);
            }
        }
        // A small, fast body would otherwise be through the capsule within one step.
        let striking =
            Vec::from_iter(struck.iter().flat_map(|actor| &actor.collisions).map(|collision| collision.body));
        let mut set_swept = |body, is_on| {
            let body = graph.try_get_mut_of_type::<RigidBody>(body).ok().filter(|body| body.is_ccd_enabled() != is_on);
            body.map(|body| body.enable_ccd(is_on)).is_some()
        };
        self.swept.extract_if(.., |body| !striking.contains(body)).for_each(|body| _ = set_swept(body, false));
        self.swept.extend(striking.into_iter().filter(|&body| set_swept(body, true)));
    }
}
