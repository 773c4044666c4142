//! Keeps the simulation's characters and the scene's in step: those that game code adds and removes go in, and those that
//! the simulation does come out.

use super::{
    Game,
    slots::{hold_slot, instantiate, is_held},
};
use crate::{
    engine::{
        nodes::placement,
        physics::create_in_physics,
        reading::WARM_UP_TICKS,
        scripts::pieces_of,
        view::{CharacterView, Past, log_faults},
    },
    sim::{
        actor::{Actor, CharacterConfig, Events, Population, Spawned},
        character::Character,
        step::{CharacterChange, Inputs, SceneChange},
    },
};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

impl Game {
    /// Has the simulation take in those who have come, and forget those whose nodes are gone.
    pub fn read_population(&mut self, graph: &mut Graph, mut inputs: Inputs, dt: f32) -> Events {
        self.archetypes.forget_references();
        let is_character =
            |graph: &Graph, node| graph.try_get_node(node).is_ok_and(|node| node.has_script::<Character>());
        let mut gone = Vec::from_iter(self.views.all.extract_if(.., |view| !is_character(graph, view.node)));
        gone.iter_mut().for_each(|view| view.release(graph));
        let is_gone = |own: &mut Spawned| !graph.is_valid_handle(own.id) || gone.iter().any(|view| view.node == own.id);
        let lost = Vec::from_iter(self.spawned.extract_if(.., is_gone).map(|own| own.id));
        inputs.changes.extend(gone.iter().map(|view| view.node).chain(lost).map(SceneChange::Gone));
        // A Character script announces itself. The rest are found by the index, to say what they lack.
        let announced = Vec::from_iter(
            std::mem::take(&mut self.newcomers).into_iter().map(|node| (node, self.index.note_scripted(node))),
        );
        let found = self
            .index
            .update(graph, dt)
            .into_iter()
            .filter(|&node| !is_character(graph, node))
            .map(|node| (node, true));
        for (node, is_news) in announced.into_iter().chain(Vec::from_iter(found)) {
            if graph.try_get_node(node).is_ok_and(|own| pieces_of(own).next().is_some()) {
                self.index.note_piece(node);
            }
            if is_character(graph, node) {
                self.admit(graph, node, Past::default(), &mut inputs);
            } else if is_news && let Some(config) = CharacterConfig::read(graph, node, &mut self.archetypes.clips) {
                log_faults(graph, node, config.faults.iter());
            }
        }
        if inputs.changes.is_empty() {
            return Events::default();
        }
        let events = self.step(&inputs);
        self.order_views();
        events
    }

    /// Gives a character's node a view, and has it join, unless it has.
    pub fn admit(&mut self, graph: &mut Graph, id: Handle<Node>, past: Past, inputs: &mut Inputs) {
        if self.views.get_mut(id).is_none()
            && let Some(view) = CharacterView::new(graph, id, past, &mut self.archetypes)
        {
            let (position, yaw) = placement(graph, id).unwrap_or_default();
            inputs.changes.push(SceneChange::Join {
                id,
                name: graph[id].name().into(),
                config: view.config.clone(),
                position,
                yaw,
            });
            self.views.all.push(view);
        }
    }

    /// Adds and removes nodes, so that the scene has what the simulation has. It returns the names of those that cannot be
    /// added, which the simulation then forgets.
    pub fn write_population(&mut self, graph: &mut Graph, events: &mut Events) -> Vec<String> {
        let Population { actors, spawned, .. } = &self.simulation.population;
        let is_same = |one: &Spawned, other: &Spawned| (one.id, one.by, &one.name) == (other.id, other.by, &other.name);
        self.parking.tidy_up(graph);
        if self.views.all.iter().map(|view| view.node).eq(actors.iter().map(Actor::id))
            && self.spawned.len() == spawned.len()
            && self.spawned.iter().zip(spawned).all(|(one, other)| is_same(one, other))
        {
            return Vec::new();
        }
        for own in self.spawned.iter().filter(|own| !spawned.iter().any(|other| is_same(own, other))) {
            self.views.all.retain(|view| view.node != own.id);
            if graph.is_valid_handle(own.id) {
                graph.remove_node(own.id);
                hold_slot(graph, self.director, own.id);
            }
        }
        let present = FxHashSet::from_iter(actors.iter().map(Actor::id));
        for view in self.views.all.extract_if(.., |view| !present.contains(&view.node)) {
            if graph.is_valid_handle(view.node) {
                self.parking.take(graph, view);
            }
        }
        let (mut inputs, mut lost) = (Inputs::instant(), Vec::new());
        for own in spawned {
            let is_free = || {
                self.parking.is_empty()
                    && own.id.index() < graph.capacity()
                    && !graph.is_valid_handle(graph.handle_from_index(own.id.index()))
            };
            let is_there =
                graph.try_get_node(own.id).is_ok_and(|node| node.name() == own.name || present.contains(&own.id));
            if !is_there
                && !((is_held(graph, own.id) || is_free()) && instantiate(graph, own, &mut self.archetypes).is_some())
            {
                lost.push((own.id, own.name.clone()));
            }
        }
        self.views.all.retain(|view| graph.is_valid_handle(view.node));
        let shown = FxHashSet::from_iter(self.views.all.iter().map(|view| view.node));
        for actor in actors.iter().filter(|actor| !shown.contains(&actor.id())) {
            let id = actor.id();
            let view = self.parking.bring_back(graph, id).or_else(|| {
                graph.try_get_node(id).ok().filter(|node| node.has_script::<Character>())?;
                let mut view = CharacterView::new(graph, id, Past::default(), &mut self.archetypes)?;
                view.state.age = if actor.is_active() { WARM_UP_TICKS } else { 0 };
                Some(view)
            });
            match view {
                Some(view) if Arc::ptr_eq(&view.config, &actor.config) => self.views.all.push(view),
                Some(view) => inputs.change(id, CharacterChange::Config(self.views.all.push_mut(view).config.clone())),
                None if lost.iter().all(|(other, _)| *other != id) => lost.push((id, actor.name.to_string())),
                None => {}
            }
        }
        // Physics would make a new body where its node was a tick ago, and write that back as if game code had.
        if self.views.all.len() > shown.len() {
            create_in_physics(graph);
        }
        inputs.changes.extend(lost.iter().map(|(id, _)| SceneChange::Gone(*id)));
        if !inputs.changes.is_empty() {
            events.append(self.step(&inputs));
        }
        self.spawned.clone_from(&self.simulation.population.spawned);
        self.order_views();
        lost.into_iter().map(|(_, name)| name).collect()
    }

    /// Puts the views in the order of the actors.
    pub fn order_views(&mut self) {
        let (views, actors) = (&mut self.views.all, &self.simulation.population.actors);
        if !views.iter().map(|view| view.node).eq(actors.iter().map(Actor::id)) {
            let places = FxHashMap::from_iter(actors.iter().map(Actor::id).zip(0..));
            views.sort_by_key(|view| places.get(&view.node).copied().unwrap_or(usize::MAX));
        }
        views.iter_mut().zip(actors).for_each(|(view, actor)| view.token = Arc::downgrade(&actor.token));
    }
}
