//! Runs every character of a scene in one order: intent, action, motor, pose.

mod actor;
mod blueprint;
mod enlist;
mod exchange;
mod minds;
mod pilot;
mod shared;
mod triggers;

pub use blueprint::Blueprint;

use crate::{
    Traceur,
    actor::{self as events, CharacterEvent, Damage, solids},
    animation::ClipCache,
    debug_view::{DebugView, Sketch},
    motor::{Neighbour, Surroundings},
    settings::prelude::*,
};
use actor::Actor;
use fyrox::{
    core::pool::Handle,
    event::Event,
    plugin::error::GameResult,
    scene::{Scene, graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use shared::Shared;

/// A longer tick is cut into equal steps, so that every tick rate gives the same outcome.
const LONGEST_STEP: f32 = 1.0 / 59.0;
/// Time beyond this in one tick is dropped, so that a stall cannot feed itself.
const LONGEST_TICK: f32 = 2.0;

/// Runs the scene's characters. One is added at the start if the scene has none.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70f")]
#[visit(optional)]
pub struct Director {
    /// Draws each vault attempt's casts and targets, why it was refused, and each enemy's sight,
    /// state and path. F3 switches it.
    pub show_debug_view: InheritableVariable<bool>,
    /// Starts the enemies' random choices. The same seed gives the same choices.
    pub seed: InheritableVariable<u64>,
    /// How many enemies may attack one target at a time. The rest wait for a turn.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub attackers_at_once: InheritableVariable<u32>,
    /// While this is set no character moves or thinks, as in a pause menu.
    pub paused: InheritableVariable<bool>,
    #[visit(skip)]
    #[reflect(hidden)]
    cast: Cast,
    #[visit(skip)]
    #[reflect(hidden)]
    debug_view: DebugView,
}

impl Default for Director {
    fn default() -> Self {
        Self {
            show_debug_view: false.into(),
            seed: 0.into(),
            attackers_at_once: 2.into(),
            paused: false.into(),
            cast: Cast::default(),
            debug_view: DebugView::default(),
        }
    }
}

/// The characters, and what they share.
#[derive(Clone, Debug, Default)]
struct Cast {
    newcomers: Vec<Handle<Node>>,
    actors: Vec<Actor>,
    clips: ClipCache,
    neighbours: Vec<Neighbour>,
    shared: Shared,
}

impl ScriptTrait for Director {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        // The engine warns of every message that nobody subscribes to.
        context.message_dispatcher.subscribe_to::<CharacterEvent>(context.handle);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        if DebugView::is_toggled_by(event) {
            *self.show_debug_view = !*self.show_debug_view;
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let dt = context.dt.min(LONGEST_TICK);
        if dt <= 0.0 || *self.paused {
            return Ok(());
        }
        self.cast.tick(context.scene, *self.seed, (*self.attackers_at_once).max(1) as usize, dt);
        for actor in &mut self.cast.actors {
            for event in actor.events.drain(..) {
                context.message_sender.send_global(CharacterEvent { character: actor.node, event });
            }
            for record in actor.attempts.drain(..) {
                if let Some(plugin) = context.plugins.of_type_mut::<Traceur>() {
                    plugin.recorder.record(context.elapsed_time, &actor.name, &record);
                }
                self.debug_view.remember(record, context.elapsed_time);
            }
        }
        self.cast.actors.retain(|actor| !actor.removed);
        self.debug_view.update(self.show_debug_view.then(|| self.cast.sketch()), context);
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.debug_view.close(context.user_interfaces);
        Ok(())
    }
}

impl Cast {
    fn tick(&mut self, scene: &mut Scene, seed: u64, attackers: usize, dt: f32) {
        let graph = &mut scene.graph;
        for node in self.newcomers.drain(..) {
            self.actors.extend(Actor::enlist(graph, node, seed, &mut self.clips));
        }
        for actor in &mut self.actors {
            actor.read(graph, &mut self.clips);
            actor.ride(graph, dt);
        }
        let steps = (dt / LONGEST_STEP).ceil();
        for _ in 0..steps as usize {
            self.step(graph, dt / steps);
            self.shared.turns.settle(attackers);
        }
        for actor in self.actors.iter_mut().filter(|actor| actor.enabled) {
            actor.pose(solids(graph), dt);
            actor.take_aim(solids(graph), dt);
        }
        for index in 0..self.actors.len() {
            if self.actors[index].is_firing(dt) {
                let victims: Vec<_> = self.actors.iter().filter_map(Actor::as_victim).collect();
                self.shared.blows.extend(self.actors[index].fire(scene, &victims));
                self.deal_blows();
            }
        }
        for actor in self.actors.iter_mut().filter(|actor| actor.enabled) {
            actor.write(&mut scene.graph, dt);
        }
    }

    fn deal_blows(&mut self) {
        for blow in self.shared.blows.drain(..) {
            let find = |node| self.actors.iter().position(|actor| actor.node == node);
            if let Some((attacker, victim)) =
                find(blow.attacker).zip(find(blow.victim)).filter(|(_, victim)| self.actors[*victim].is_alive())
            {
                self.actors[attacker].events.push(events::Event::Hit { target: blow.victim, damage: blow.amount });
                self.actors[victim].hurt(Damage::new(blow.amount, blow.attacker));
            }
        }
    }

    fn step(&mut self, graph: &Graph, dt: f32) {
        self.shared.update(graph, &self.actors, dt);
        for index in 0..self.actors.len() {
            if !self.actors[index].is_ready() {
                continue;
            }
            self.gather_neighbours(index);
            let actor = &mut self.actors[index];
            let motor = actor.blueprint.motor.clone();
            let around = Surroundings { motor: &motor, solids: solids(graph), neighbours: &self.neighbours };
            actor.step(around, &mut self.shared, dt);
            self.deal_blows();
        }
    }

    fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        for actor in self.actors.iter().filter(|actor| actor.enabled) {
            actor.sketch_mind(&mut sketch, &self.shared);
        }
        sketch
    }

    fn gather_neighbours(&mut self, index: usize) {
        let position = self.actors[index].body.position;
        let others = self.actors.iter().enumerate().filter(|(other, _)| *other != index);
        let bodies = others.filter_map(|(index, actor)| actor.as_neighbour(index));
        self.neighbours.clear();
        self.neighbours.extend(bodies.filter(|body| (body.position - position).norm() < body.height + 3.5));
    }
}
