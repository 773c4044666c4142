//! A scene's characters, and one tick of them all.

use super::{
    index::SceneIndex,
    sync::{self, Past, Presence},
};
use crate::{
    engine::{
        nodes::Updater,
        physics::{EngineBodies, place_bodies},
        scripts::{CharacterConfig, Expected},
        view::{Detail, PoseDetail, PoseJob, Shadows, pose_all},
    },
    sim::{
        ai::AttackTurns,
        character::{Character, Roster},
        clips::ClipCache,
        collision::{LooseBody, NeighbourGrid, Push, SolidIndex},
        navigation::crowd::Traffic,
        step::{Level, Navmeshes, Runtime, Site, deal_hits, leave_all, sense, spread_news},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use std::cell::RefCell;

/// A longer tick is cut into equal steps, so that every tick rate gives the same outcome.
const LONGEST_STEP: f32 = 1.0 / 59.0;
/// With more characters than this, all but players take the short cuts that make a crowd affordable.
const SMALL_CROWD: usize = 32;
/// In a crowd, a change to a character's scripts is noticed within this many ticks.
const COMPARE_EVERY: u32 = 8;

/// The Director's settings, in range.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub seed: u64,
    pub attackers: usize,
    /// None if everyone is always posed.
    pub full_detail: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Characters {
    pub newcomers: Vec<Handle<Node>>,
    pub running: Vec<Runtime>,
    /// Those who have left in this tick, with events still to send.
    pub departed: Vec<Runtime>,
    pub clips: RefCell<ClipCache>,
    pub solids: SolidIndex,
    pub roster: Roster,
    pub index: SceneIndex,
    /// A question may be the first to need it.
    pub navmeshes: RefCell<Navmeshes>,
    pub turns: AttackTurns,
    pub time: f64,
    /// The length of the last tick, in seconds.
    pub last_dt: Option<f32>,
    /// What the physics is to do to loose bodies in its next step.
    pub pushes: Vec<Push>,
    expected: Expected,
    neighbours: NeighbourGrid,
    traffic: Traffic,
    engine_bodies: EngineBodies,
    detail: PoseDetail,
    /// Whether each is posed in this tick.
    pub posed: Vec<bool>,
    /// Those who are posed in every tick.
    close: Vec<Handle<Node>>,
}

impl Characters {
    pub fn tick(&mut self, scene: &mut Scene, rules: Rules, dt: f32) {
        self.read(&mut scene.graph, rules, dt);
        self.follow_level(&scene.graph);
        let level = Level { solids: self.solids.solids(&scene.graph), roster: &self.roster, clips: &self.clips };
        let ticks = [self.last_dt.replace(dt).unwrap_or(dt), dt];
        self.running.iter_mut().filter(|runtime| runtime.is_enabled).for_each(|runtime| runtime.ride(level, ticks));
        let steps = (dt / LONGEST_STEP).ceil();
        for _ in 0..steps as usize {
            self.step(&scene.graph, dt / steps);
            self.turns.settle(rules.attackers);
        }
        self.time += f64::from(dt);
        self.push_loose_bodies(&mut scene.graph, dt);
        self.pose(&mut scene.graph, rules, dt);
        self.late_tick(&scene.graph, dt);
        spread_news(&mut self.running);
        self.write(scene, dt);
    }

    pub fn level<'a>(&'a self, graph: &'a Graph) -> Level<'a> {
        Level { solids: self.solids.solids(graph), roster: &self.roster, clips: &self.clips }
    }

    pub fn site<'a>(&'a self, graph: &'a Graph) -> Site<'a, impl Iterator<Item = &'a CharacterConfig> + Clone> {
        let configs = self.running.iter().map(|runtime| &runtime.config).chain(self.expected.iter());
        Site { solids: self.solids.solids(graph), configs, markers: &self.index.markers, pieces: &self.index.pieces }
    }

    /// What is worth drawing between ticks.
    pub fn movers(&self) -> Vec<Handle<Node>> {
        self.engine_bodies.moving().chain(self.close.iter().copied()).collect()
    }

    pub fn loose_bodies(&self, graph: &Graph) -> Vec<LooseBody> {
        self.engine_bodies.all().filter_map(|body| LooseBody::of(graph, body)).collect()
    }

    pub fn has_gliding_bodies(&self, graph: &Graph) -> bool {
        self.engine_bodies.has_any_gliding(graph)
    }

    pub fn refill_roster(&mut self) {
        self.roster.refill(self.running.iter().map(|runtime| (runtime.pawn.node, runtime.as_target())));
        self.roster.tagged.clone_from(&self.index.tagged);
    }

    fn read(&mut self, graph: &mut Graph, rules: Rules, dt: f32) {
        for node in std::mem::take(&mut self.newcomers) {
            let is_news = self.index.note_scripted(node);
            self.register(graph, node, rules.seed, is_news);
        }
        // A Character script announces itself. The rest are found here, to say what they lack.
        for node in self.index.update(graph, dt) {
            if !graph[node].has_script::<Character>() {
                self.register(graph, node, rules.seed, true);
            }
        }
        self.expected.follow(self.index.pieces.iter().filter_map(|&node| graph.try_get_node(node).ok()));
        self.engine_bodies.update(graph);
        self.solids.update(graph);
        let (is_crowd, clips) = (self.running.len() > SMALL_CROWD, self.clips.get_mut());
        sync::prefetch_scripts(&self.running, graph);
        let departed = self.running.extract_if(.., |runtime| {
            // Comparing every setting of a crowd in every tick would cost more than moving it.
            let is_due =
                runtime.age < COMPARE_EVERY || (runtime.age + runtime.pawn.node.index()).is_multiple_of(COMPARE_EVERY);
            let presence = sync::read(runtime, graph, clips, is_due || !is_crowd || runtime.is_player());
            if presence != Presence::Stays {
                sync::release(runtime, graph);
            }
            if presence == Presence::Despawns {
                graph.remove_node(runtime.pawn.node);
            }
            if !runtime.is_enabled {
                leave_all(runtime);
            }
            presence != Presence::Stays
        });
        self.departed.extend(departed);
    }

    pub fn register(&mut self, graph: &mut Graph, handle: Handle<Node>, seed: u64, is_news: bool) {
        let Ok(node) = graph.try_get_node(handle) else { return };
        if !node.has_script::<Character>() {
            let config = CharacterConfig::read(graph, handle, self.clips.get_mut()).filter(|_| is_news);
            sync::log_faults(graph, handle, config.iter().flat_map(|config| &config.faults));
        } else if self.running.iter().all(|runtime| runtime.pawn.node != handle) {
            let seed = own_seed(seed, node.name(), &self.running);
            self.running.extend(sync::register(graph, handle, seed, Past::default(), self.clips.get_mut()));
        }
    }

    fn follow_level(&self, graph: &Graph) {
        let (mut navmeshes, site) = (self.navmeshes.borrow_mut(), self.site(graph));
        navmeshes.follow(self.time, &site);
        let profiles = self.running.iter().filter(|runtime| runtime.is_ready() && runtime.config.navigates());
        profiles.for_each(|runtime| navmeshes.provide(&runtime.config, &site));
        if self.running.iter().any(Runtime::is_ready) {
            self.expected.iter().for_each(|config| navmeshes.provide(config, &site));
        }
    }

    fn push_loose_bodies(&mut self, graph: &mut Graph, dt: f32) {
        self.pushes.clear();
        let Some(solids) = self.solids.solids(graph).loose() else { return };
        self.pushes.extend(self.running.iter().filter_map(|runtime| runtime.push(solids, dt)));
        self.pushes.iter().for_each(|push| push.apply(graph));
    }

    fn step(&mut self, graph: &Graph, dt: f32) {
        self.traffic.refill(
            self.running.iter().map(|runtime| runtime.way.filter(|_| runtime.is_enabled)),
            self.time,
            dt,
        );
        self.refill_roster();
        self.neighbours.refill(self.running.iter().enumerate().map(|(index, runtime)| runtime.as_neighbour(index)));
        let level = Level { solids: self.solids.solids(graph), roster: &self.roster, clips: &self.clips };
        for index in 0..self.running.len() {
            self.running.get(index + 1).inspect(|next| next.prefetch());
            let own_time = dt * self.running[index].time_scale;
            let steps = if self.running[index].is_ready() { self.running[index].time_scale.ceil() } else { 0.0 };
            for _ in 0..steps as usize {
                let runtime = &mut self.running[index];
                let (from, ways) =
                    (runtime.pawn.body.position, (self.navmeshes.get_mut().of(&runtime.config), &mut self.traffic));
                runtime.step(level, self.neighbours.around(index, from), ways, &mut self.turns, own_time / steps);
                if self.solids.has_sensors() || !runtime.volumes.is_empty() {
                    sense(runtime, level.solids, from);
                }
                self.traffic.update(index, runtime.way);
                self.neighbours.update(index, runtime.as_neighbour(index));
                deal_hits(&mut self.running, index);
            }
        }
    }

    fn pose(&mut self, graph: &mut Graph, rules: Rules, dt: f32) {
        self.detail.update(graph, &self.index.cameras, self.running.iter().map(|runtime| runtime.pawn.body.position));
        let is_crowd = self.running.len() > SMALL_CROWD;
        let updater =
            |runtime: &Runtime| if is_crowd && !runtime.is_player() { Updater::Caller } else { Updater::Engine };
        self.close.clear();
        self.posed.clear();
        self.posed.resize(self.running.len(), false);
        for (index, runtime) in self.running.iter_mut().enumerate().filter(|(_, runtime)| runtime.is_enabled) {
            let own_time = dt * runtime.time_scale;
            runtime.config.moves.slots.iter_mut().for_each(|slot| slot.tick(&mut runtime.pawn, own_time));
            runtime.poser.unposed_for += dt;
            let (body, may_save) = (&runtime.pawn.body, !runtime.is_player() && runtime.age > 0);
            let detail = match rules.full_detail {
                Some(reach) if may_save => self.detail.at(body.position, reach),
                _ => Detail::FULL,
            };
            let reach = rules.full_detail.filter(|_| is_crowd && may_save);
            runtime.nodes.cast(
                graph,
                runtime.pawn.node,
                reach.map_or(Shadows::All, |reach| self.detail.shadows_at(body.position, reach)),
            );
            self.close.extend((detail == Detail::FULL).then_some(runtime.pawn.node));
            self.posed[index] = detail.is_due(index, runtime.poser.unposed_for, self.time, dt);
            // Moving a node makes the engine walk all its bones, which is most of what a crowd costs.
            let is_left =
                is_crowd && runtime.nodes.may_trail && (body.position - runtime.nodes.placed).norm() <= detail.slack;
            if !self.posed[index] && !is_left {
                let (updater, node) = (updater(runtime), runtime.pawn.node);
                if let Some(rig) = &runtime.config.rig {
                    rig.skeleton.prefetch(graph);
                    rig.skeleton.prefetch_children(graph);
                }
                runtime.nodes.place(graph, node, &runtime.pawn.body, updater);
                updater.finish(graph, node);
            }
        }
        let level = Level { solids: self.solids.solids(graph), roster: &self.roster, clips: &self.clips };
        let jobs = self.running.iter_mut().zip(&self.posed).filter(|(_, is_posed)| **is_posed);
        let mut jobs = Vec::from_iter(jobs.map(|(runtime, _)| PoseJob::new(updater(runtime), runtime, level)));
        pose_all(&mut jobs, graph, (&self.solids, &self.roster, &self.clips), dt);
        let running = self.running.iter_mut().filter(|runtime| is_crowd && runtime.is_enabled);
        place_bodies(
            graph,
            running.filter_map(|Runtime { nodes, pawn, .. }| Some((pawn.node, nodes.body_due(&pawn.body)?))),
        );
    }

    fn late_tick(&mut self, graph: &Graph, dt: f32) {
        self.refill_roster();
        let level = Level { solids: self.solids.solids(graph), roster: &self.roster, clips: &self.clips };
        for index in 0..self.running.len() {
            let runtime = &mut self.running[index];
            if runtime.is_ready() && runtime.time_scale > 0.0 {
                runtime.late_tick(level, dt * runtime.time_scale);
                deal_hits(&mut self.running, index);
            }
        }
    }

    fn write(&mut self, scene: &mut Scene, dt: f32) {
        sync::prefetch_scripts(&self.running, &scene.graph);
        for (runtime, &is_posed) in self.running.iter_mut().zip(&self.posed).filter(|(runtime, _)| runtime.is_enabled) {
            if is_posed {
                let (config, posed) = (&mut runtime.config, &runtime.poser.posed);

                config.moves.slots.iter_mut().for_each(|slot| slot.show(&mut runtime.pawn, posed, scene));
            }
            if let Some(camera) = &mut runtime.camera {
                let (pawn, graph) = (&runtime.pawn, &mut scene.graph);
                let room = camera.room(self.solids.solids(graph), pawn);
                camera.write(graph, pawn, runtime.config.moves.get(pawn), room, dt);
            }
            runtime.tell_controller();
            sync::write(runtime, &mut scene.graph);
            runtime.age = runtime.age.saturating_add(1);
        }
    }
}

/// Each character draws from a stream that its name chooses, so that adding another, or a lamp, does
/// not change it.
fn own_seed(seed: u64, name: &str, others: &[Runtime]) -> u64 {
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let namesakes = others.iter().filter(|other| other.name == name).count() as u64;
    name.bytes().map(u64::from).chain([namesakes]).fold(seed, |hash, part| (hash ^ part).wrapping_mul(FNV_PRIME))
}
