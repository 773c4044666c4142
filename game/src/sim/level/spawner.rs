//! Sends waves of a prefab.

use super::{
    SignalKind, Wire,
    memory::Memory,
    script::{Behaviour, piece_script},
    volume,
};
use crate::{
    data::Live,
    engine::{
        director::Questions,
        scripts::{LevelPiece, Player},
        view::spawn,
    },
    math::{DOWN, UP, Vec3, forward, yaw_of},
    settings::prelude::*,
    sim::{
        character::{Order, Status},
        collision::Blocked,
        motor::Motor,
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use serde::{Deserialize, Serialize};

/// Turning by this from each place to the next fills a disc evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

settings! {
    /// Sends waves of a prefab when it gets a signal, each after the last is dead. The signal Off ends the waves.
    pub struct Spawner("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b777") {
        /// What it sets off when its last wave is dead.
        on_all_dead: Vec<Wire> = Vec::new(),
        /// What it sets off when any wave is dead.
        on_wave_dead: Vec<Wire> = Vec::new(),
        /// What it sends.
        prefab: Option<ModelResource> = None,
        /// How many waves.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        waves: u32 = 2,
        /// How many are in each.
        #[reflect(min_value = 1.0, max_value = 100.0)]
        count: u32 = 2,
        /// Seconds between the death of a wave and the next.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        pause: f32 = 2.0,
        /// They appear within this many metres, on ground that is in view of it.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        radius: f32 = 2.0,
        /// They go for the player, seen or not.
        hunts_player: bool = true,
        /// It needs no signal.
        starts_on: bool = false,
    }
    keeps {
        memory: Live<Memory<Waves>>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waves {
    /// How many have been sent since it was started.
    sent: u32,
    /// All that it has added since then. The last `fighting` are of a wave that is not dead yet.
    members: Vec<Handle<Node>>,
    fighting: usize,
    next_in: f32,
    has_finished: bool,
}

impl Spawner {
    /// Whether it has a wave alive, or is about to send one.
    pub fn is_busy(&self) -> bool {
        self.memory.is_on(*self.starts_on) || self.memory.now.fighting > 0
    }

    /// Whether all its waves have been sent and are dead.
    pub fn has_finished(&self) -> bool {
        self.memory.now.has_finished && !self.is_busy()
    }

    /// What it has added since it was last started, the dead too.
    pub fn members(&self) -> &[Handle<Node>] {
        &self.memory.now.members
    }

    fn remove_all_but_members(&self, graph: &mut Graph, nodes: &[Handle<Node>]) {
        // Freed from the last on, the graph's slots are given out again in the same order.
        for &node in nodes.iter().rev().filter(|node| !self.members().contains(node)) {
            if graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
    }

    fn send_wave(&mut self, context: &mut ScriptContext) {
        let Some(prefab) = self.prefab.as_ref().filter(|prefab| prefab.is_ok()).cloned() else { return };
        let (graph, node) = (&context.scene.graph, context.handle);
        let (name, yaw) = (graph[node].name_owned(), yaw_of(graph[node].look_vector()));
        let player = graph.find_from_root(&mut |own| own.has_script::<Player>()).map(|(player, _)| player);
        let motor =
            prefab.data_ref().get_scene().graph.linear_iter().find_map(|own| own.try_get_script::<Motor>().cloned());
        for place in self.places(graph, graph[node].global_position(), yaw, &motor.unwrap_or_default()) {
            let member = spawn(&prefab, context.scene, place, yaw);
            self.memory.now.members.push(member);
            self.memory.now.fighting += 1;
            context.scene.graph[member].set_name(format!("{name} #{}", self.members().len()));
            if let Some((own, player)) =
                volume::character_mut(&mut context.scene.graph, member).zip(player.filter(|_| *self.hunts_player))
            {
                own.order(Order::Attack(player));
            }
        }
    }

    /// A place that is behind a wall, over a drop or in a solid is tried nearer and nearer.
    fn places(&self, graph: &Graph, center: Vec3, yaw: f32, motor: &Motor) -> Vec<Vec3> {
        let solids = Questions::of(graph).map(|questions| questions.solids().blocking(Blocked::Enemies));
        let (waist, step) = (UP * *motor.height / 2.0, *motor.step_height);
        let footing = |place: Vec3| {
            let solids = solids.filter(|solids| solids.between(center + waist, place + waist).is_none())?;
            let ground = solids.ray(place + waist, DOWN, *motor.height)?.point;
            solids.overlap(motor.capsule_of(ground + UP * step, *motor.height - step)).is_none().then_some(ground)
        };
        let place = |index: u32| {
            let share = if *self.count == 1 { 0.0 } else { ((index as f32 + 0.5) / *self.count as f32).sqrt() };
            let offset = forward(yaw + GOLDEN_ANGLE * index as f32) * *self.radius * share;
            [1.0, 0.6, 0.3].into_iter().find_map(|nearer| footing(center + offset * nearer)).unwrap_or(center)
        };
        (0..(*self.count).min(100)).map(place).collect()
    }
}

impl Behaviour for Spawner {
    type Own = Waves;

    fn memory(&mut self) -> &mut Memory<Waves> {
        &mut self.memory
    }

    /// A second Switch is a second player in the trigger, and no reason to call the waves off.
    fn heed(&mut self, signal: SignalKind) {
        self.memory.switch(if signal == SignalKind::Off { signal } else { SignalKind::On }, *self.starts_on);
    }

    fn tick(&mut self, context: &mut ScriptContext, dt: f32, left: Option<Waves>) {
        let (graph, is_on) = (&mut context.scene.graph, self.memory.is_on(*self.starts_on));
        left.inspect(|left| self.remove_all_but_members(graph, &left.members));
        let waves = &mut self.memory.now;
        // A character has no status until its first tick.
        let is_alive = |&member: &Handle<Node>| {
            volume::character(graph, member)
                .is_some_and(|own| own.status().health > 0 || *own.status() == Status::default())
        };
        if waves.members.iter().rev().take(waves.fighting).any(is_alive) {
            return;
        }
        if std::mem::take(&mut waves.fighting) > 0 {
            (waves.next_in, waves.has_finished) = (*self.pause, waves.sent >= *self.waves || !is_on);
            Wire::send_all(&self.on_wave_dead, context);
            if self.memory.now.has_finished {
                self.memory.switch(SignalKind::Off, false);
                Wire::send_all(&self.on_all_dead, context);
            }
        } else if is_on && waves.has_finished {
            let dead = std::mem::take(waves).members;
            self.remove_all_but_members(graph, &dead);
        } else if is_on {
            waves.next_in -= dt;
            if waves.next_in <= 0.0 && self.prefab.is_some() {
                waves.sent += 1;
                self.send_wave(context);
            }
        }
    }
}

impl LevelPiece for Spawner {
    const HEEDS_SIGNALS: bool = true;

    type State = Memory<Waves>;

    fn state(&self) -> Self::State {
        self.memory.0.clone()
    }

    fn restore(&mut self, state: Self::State, graph: &mut Graph, _: Handle<Node>) {
        let left = std::mem::replace(&mut *self.memory, state);
        self.remove_all_but_members(graph, &left.now.members);
    }

    fn stage(&self) -> u32 {
        u32::from(self.has_finished())
    }

    fn is_changing(&self) -> bool {
        self.is_busy()
    }

    fn faults(&self, _: &Graph, _: Handle<Node>) -> Vec<String> {
        let fault = match &*self.prefab {
            None => "it has nothing to send; set Spawner > Prefab",
            Some(prefab) if prefab.is_failed_to_load() => "its prefab cannot be loaded; correct Spawner > Prefab",
            Some(_) => return Vec::new(),
        };
        vec![fault.to_owned()]
    }

    fn spawns(&self) -> Option<ModelResource> {
        (*self.prefab).clone()
    }
}

piece_script!(Spawner);
