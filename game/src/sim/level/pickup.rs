//! Health or a weapon, lying about.

use super::{
    SignalKind, Wire,
    memory::Memory,
    script::{Behaviour, piece_script},
    volume,
};
use crate::{
    data::Live,
    engine::{
        nodes::show,
        scripts::{LevelPiece, Player},
        view::camera::WeaponSway,
    },
    math::{Quat, turned},
    settings::prelude::*,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};

/// In radians a second.
const SPIN: f32 = 2.0;

settings! {
    /// Gives health or a weapon to the first character of a team that comes into its sensor. One that only heals is left
    /// by the healthy.
    pub struct Pickup("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b776") {
        /// Points of health.
        #[reflect(min_value = 0.0, max_value = 1000000000.0)]
        health: u32 = 40,
        /// The name of a weapon holder below the player's camera. The player lacks that weapon until it takes this.
        weapon: String = String::new(),
        /// What it sets off when it is taken, as a key does a door.
        on_take: Vec<Wire> = Vec::new(),
        /// The team that can take it. Left empty, anyone can.
        team: String = "player".into(),
        /// Clear this and it is not there until it gets a signal.
        starts_on: bool = true,
        /// A node that spins.
        model: Handle<Node> = Handle::NONE,
    }
    keeps {
        memory: Live<Memory<bool>>,
    }
}

impl Pickup {
    /// Whether it is there to be taken.
    pub fn is_there(&self) -> bool {
        self.memory.is_on(*self.starts_on) && !self.memory.now
    }

    fn is_for(&self, holder: &Node) -> bool {
        holder.has_script::<WeaponSway>() && holder.name() == self.weapon.trim()
    }

    /// A weapon is held if any of the pickups that give it has been taken. While this one's script runs, it is not on its node.
    fn share_out_weapon(&self, graph: &mut Graph, node: Handle<Node>) {
        if self.weapon.trim().is_empty() {
            return;
        }
        let others = graph
            .pair_iter()
            .filter(|(other, _)| *other != node)
            .filter_map(|(_, other)| other.try_get_script::<Self>());
        let is_held = others.chain([self]).any(|own| own.memory.now && own.weapon.trim() == self.weapon.trim());
        graph.linear_iter_mut().filter(|holder| self.is_for(holder)).for_each(|holder| _ = holder.set_enabled(is_held));
    }

    fn draw_weapon(&self, graph: &mut Graph, taker: Handle<Node>) {
        let holder = graph.find(taker, &mut |holder| self.is_for(holder)).map(|(_, holder)| holder);
        let place = holder.and_then(|holder| {
            let holders = graph[holder.parent()].children().iter().map(|&other| &graph[other]);
            holders
                .filter(|other| other.has_script::<WeaponSway>() && other.is_enabled())
                .position(|other| self.is_for(other))
        });
        if let Some((player, place)) = graph[taker].try_get_script_mut::<Player>().zip(place) {
            *player.weapon = place as u32;
        }
    }
}

impl Behaviour for Pickup {
    type Own = bool;

    fn memory(&mut self) -> &mut Memory<bool> {
        &mut self.memory
    }

    fn start(&mut self, context: &mut ScriptContext) {
        self.share_out_weapon(&mut context.scene.graph, context.handle);
    }

    fn heed(&mut self, signal: SignalKind) {
        self.memory.switch(signal, *self.starts_on);
    }

    fn tick(&mut self, context: &mut ScriptContext, dt: f32, left: Option<bool>) {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let only_heals = *self.health > 0 && self.weapon.trim().is_empty() && self.on_take.is_empty();
        let is_wanted_by = |&node: &Handle<Node>| {
            volume::character(graph, node).is_some_and(|own| !only_heals || own.status().health < *own.health)
        };
        let visitors = volume::visitors(graph, node, &mut self.memory.arrivals, &self.team);
        let taker = visitors.into_iter().find(is_wanted_by).filter(|_| self.is_there());
        self.memory.now |= taker.is_some();
        show(graph, node, self.is_there());
        if taker.is_some() || left.is_some() {
            self.share_out_weapon(graph, node);
        }
        if let Some(model) = graph.try_get_node_mut(*self.model).ok().filter(|_| self.is_there()) {
            let rotation = turned(SPIN * dt) * **model.local_transform().rotation();
            model.set_rotation(Quat::new_normalize(*rotation));
        }
        if let Some(taker) = taker {
            volume::character_mut(graph, taker).into_iter().for_each(|character| character.heal(*self.health));
            self.draw_weapon(graph, taker);
            Wire::send_all(&self.on_take, context);
        }
    }
}

impl LevelPiece for Pickup {
    const HEEDS_SIGNALS: bool = true;

    type State = Memory<bool>;

    fn state(&self) -> Self::State {
        self.memory.0.clone()
    }

    fn restore(&mut self, state: Self::State, graph: &mut Graph, node: Handle<Node>) {
        *self.memory = state;
        self.share_out_weapon(graph, node);
    }

    fn stage(&self) -> u32 {
        u32::from(self.is_there())
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        let (mut faults, weapon) = (volume::faults(graph, node), self.weapon.trim());
        let has_player = || graph.linear_iter().any(|own| own.has_script::<Player>());
        if !weapon.is_empty() && has_player() && !graph.linear_iter().any(|holder| self.is_for(holder)) {
            faults.push(format!("the player has no weapon holder named \"{weapon}\"; correct Pickup > Weapon"));
        }
        faults
    }
}

piece_script!(Pickup);
