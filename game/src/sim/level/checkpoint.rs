//! Where the player comes back.

use super::{
    LevelEvent, Wire,
    memory::Memory,
    script::{Behaviour, piece_script},
    volume,
};
use crate::{
    data::Live,
    engine::{nodes::show, scripts::LevelPiece},
    math::yaw_of,
    settings::prelude::*,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext},
};
use serde::{Deserialize, Serialize};

settings! {
    /// A player who dies comes back here, facing as it does, if this was the last one that the player came into. Every
    /// piece then goes back to how it stood at that time.
    pub struct Checkpoint("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b775") {
        /// What it sets off when it is first reached.
        on_reach: Vec<Wire> = Vec::new(),
        /// How long the player lies dead, in seconds.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        delay: f32 = 1.5,
        /// A node that shows only while this is the last one.
        light: Handle<Node> = Handle::NONE,
    }
    keeps {
        memory: Live<Memory<Vigil>>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vigil {
    /// Whom it will bring back.
    player: Option<Handle<Node>>,
    dead_for: f32,
    is_occupied: bool,
    has_signalled: bool,
}

impl Checkpoint {
    /// Whether it is the last one that the player came into.
    pub fn is_last(&self) -> bool {
        self.memory.now.player.is_some()
    }
}

impl Behaviour for Checkpoint {
    type Own = Vigil;

    fn memory(&mut self) -> &mut Memory<Vigil> {
        &mut self.memory
    }

    /// Where two are reached in one tick, each hears of both, and the later one holds.
    fn notice(&mut self, event: LevelEvent, context: &ScriptMessageContext) {
        if let LevelEvent::CheckpointReached(reached) = event {
            let own = (reached == context.handle)
                .then(|| volume::visiting_player(&context.scene.graph, reached, &mut Vec::new()));
            self.memory.now.player = own.and_then(|inside| inside.or(self.memory.now.player));
        }
    }

    fn tick(&mut self, context: &mut ScriptContext, dt: f32, _: Option<Vigil>) {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let visitor = volume::visiting_player(graph, node, &mut self.memory.arrivals);
        show(graph, *self.light, self.is_last());
        let (vigil, place, facing) = (&mut self.memory.now, graph[node].global_position(), graph[node].look_vector());
        let player = vigil.player.and_then(|player| volume::character_mut(graph, player));
        let dead = player.filter(|player| player.status().health == 0);
        vigil.dead_for = if dead.is_some() { vigil.dead_for + dt } else { 0.0 };
        if let Some(player) = dead.filter(|_| vigil.dead_for > *self.delay) {
            player.teleport(place);
            player.face(yaw_of(facing));
            player.heal(u32::MAX);
            context.message_sender.send_global(LevelEvent::Returned(node));
        }
        if !std::mem::replace(&mut vigil.is_occupied, visitor.is_some()) && visitor.is_some() {
            vigil.player = visitor;
            context.message_sender.send_global(LevelEvent::CheckpointReached(node));
            if !std::mem::replace(&mut vigil.has_signalled, true) {
                Wire::send_all(&self.on_reach, context);
            }
        }
    }
}

impl LevelPiece for Checkpoint {
    type State = Memory<Vigil>;

    fn state(&self) -> Self::State {
        self.memory.0.clone()
    }

    fn restore(&mut self, state: Self::State, _: &mut Graph, _: Handle<Node>) {
        *self.memory = state;
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        volume::faults(graph, node)
    }
}

piece_script!(Checkpoint);
