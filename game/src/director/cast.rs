//! A scene's characters, and one tick of them all.

use super::{
    actor::Actor,
    crowd::Crowd,
    detail::{Audience, Detail},
    shared::Shared,
};
use crate::{
    actor::{Damage, Event},
    animation::ClipCache,
    debug_view::Sketch,
    motor::Surroundings,
    physics::{EngineBodies, SolidIndex},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};

/// A longer tick is cut into equal steps, so that every tick rate gives the same outcome.
const LONGEST_STEP: f32 = 1.0 / 59.0;

/// With more characters than this, enemies take the short cuts that make a crowd affordable.
const SMALL_CAST: usize = 32;

/// The director's settings, in range.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub seed: u64,
    pub attackers: usize,
    /// None if everyone is always posed.
    pub full_detail: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cast {
    pub newcomers: Vec<Handle<Node>>,
    pub actors: Vec<Actor>,
    clips: ClipCache,
    crowd: Crowd,
    solids: SolidIndex,
    engine_bodies: EngineBodies,
    shared: Shared,
    audience: Audience,
    time: f64,
}

impl Cast {
    pub fn tick(&mut self, scene: &mut Scene, rules: Rules, dt: f32) {
        let graph = &mut scene.graph;
        for node in self.newcomers.drain(..) {
            let seed = own_seed(rules.seed, graph.try_get_node(node).map_or("", |node| node.name()), &self.actors);
            self.actors.extend(Actor::enlist(graph, node, seed, &mut self.clips));
        }
        self.shared.census.update(graph, dt);
        self.engine_bodies.update(graph);
        self.solids.update(graph);
        for actor in &mut self.actors {
            actor.read(graph, &mut self.clips);
            actor.ride(graph, &self.solids, dt);
        }
        let steps = (dt / LONGEST_STEP).ceil();
        for _ in 0..steps as usize {
            self.step(graph, dt / steps);
            self.shared.turns.settle(rules.attackers);
        }
        self.time += f64::from(dt);
        self.pose(graph, rules, dt);
        for index in 0..self.actors.len() {
            if self.actors[index].is_firing(dt) {
                let victims: Vec<_> = self.actors.iter().filter_map(Actor::as_victim).collect();
                self.shared.blows.extend(self.actors[index].fire(scene, &self.solids, &victims));
                deal_blows(&mut self.shared, &mut self.actors);
            }
        }
        for actor in self.actors.iter_mut().filter(|actor| actor.enabled) {
            actor.write(&mut scene.graph, &self.solids, dt);
        }
    }

    pub fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::default();
        for actor in self.actors.iter().filter(|actor| actor.enabled) {
            actor.sketch_mind(&mut sketch, &self.shared);
        }
        sketch
    }

    fn step(&mut self, graph: &Graph, dt: f32) {
        let solids = self.solids.solids(graph);
        self.shared.update(solids, &self.actors, dt);
        self.crowd.refill(self.actors.iter().enumerate().map(|(index, actor)| actor.as_neighbour(index)));
        for index in 0..self.actors.len() {
            let actor = &mut self.actors[index];
            if !actor.is_ready() {
                continue;
            }
            let motor = actor.blueprint.motor.clone();
            let neighbours = self.crowd.around(index, actor.body.position);
            actor.step(Surroundings { motor: &motor, solids, neighbours }, &mut self.shared, dt);
            self.crowd.update(index, actor.as_neighbour(index));
            deal_blows(&mut self.shared, &mut self.actors);
        }
    }

    fn pose(&mut self, graph: &mut Graph, rules: Rules, dt: f32) {
        self.audience.update(graph, &self.shared.census.cameras, self.actors.iter().map(|actor| actor.body.position));
        let is_crowd = self.actors.len() > SMALL_CAST;
        for (index, actor) in self.actors.iter_mut().enumerate().filter(|(_, actor)| actor.enabled) {
            actor.unposed_for += dt;
            let full_detail = rules.full_detail.filter(|_| actor.brain.is_some() && actor.age > 0);
            let detail = full_detail.map_or(Detail::FULL, |reach| self.audience.detail(actor.body.position, reach));
            let is_due = detail.is_due(index, actor.unposed_for, self.time, dt);
            // Moving a node makes the engine walk all its bones, which is most of what a crowd costs.
            if is_due || !is_crowd || (actor.body.position - actor.placed).norm() > detail.slack {
                actor.place(graph, is_crowd);
            }
            if is_due {
                let elapsed = std::mem::take(&mut actor.unposed_for);
                let solids = self.solids.solids(graph);
                actor.pose(solids, elapsed);
                actor.take_aim(solids, elapsed);
                actor.write_pose(graph);
            }
        }
    }
}

fn deal_blows(shared: &mut Shared, actors: &mut [Actor]) {
    while let Some(blow) = shared.blows.pop() {
        let find = |node| actors.iter().position(|actor| actor.node == node);
        if let Some((attacker, victim)) = find(blow.attacker).zip(find(blow.victim))
            && actors[victim].is_alive()
        {
            actors[attacker].events.push(Event::Hit { target: blow.victim, damage: blow.amount });
            actors[victim].hurt(Damage::new(blow.amount, blow.attacker));
        }
    }
}

/// Each character draws from a stream that its name chooses, so that adding another, or a lamp, does
/// not change it.
fn own_seed(seed: u64, name: &str, others: &[Actor]) -> u64 {
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let namesakes = others.iter().filter(|other| other.name == name).count() as u64;
    name.bytes().map(u64::from).chain([namesakes]).fold(seed, |hash, part| (hash ^ part).wrapping_mul(FNV_PRIME))
}
