//! A volume that signals when it is entered and left.

use super::{
    SignalKind, Wire,
    memory::Memory,
    script::{Behaviour, piece_script},
    volume,
};
use crate::{
    data::Live,
    engine::{nodes::show, scripts::LevelPiece},
    settings::prelude::*,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use serde::{Deserialize, Serialize};

settings! {
    /// Signals when the first character of a team comes into its sensor, and when the last one leaves or dies.
    pub struct Trigger("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b772") {
        /// What it sets off when it is entered.
        on_enter: Vec<Wire> = Vec::new(),
        /// What it sets off when it is left.
        on_leave: Vec<Wire> = Vec::new(),
        /// The team that it notices, such as "player" or "enemy". Left empty, it notices anyone.
        team: String = "player".into(),
        /// It signals only the first time.
        once: bool = true,
        /// Clear this and it notices nobody until it gets a signal.
        starts_on: bool = true,
        /// Its meshes are only for the editor.
        hidden_in_game: bool = true,
    }
    keeps {
        memory: Live<Memory<Visits>>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visits {
    is_occupied: bool,
    has_been_left: bool,
}

impl Trigger {
    /// Whether it will signal when it is next entered.
    pub fn is_armed(&self) -> bool {
        let Visits { is_occupied, has_been_left } = self.memory.now;
        self.memory.is_on(*self.starts_on) && !(*self.once && (is_occupied || has_been_left))
    }
}

impl Behaviour for Trigger {
    type Own = Visits;

    fn memory(&mut self) -> &mut Memory<Visits> {
        &mut self.memory
    }

    fn start(&mut self, context: &mut ScriptContext) {
        show(&mut context.scene.graph, context.handle, !*self.hidden_in_game);
    }

    fn heed(&mut self, signal: SignalKind) {
        self.memory.switch(signal, *self.starts_on);
    }

    fn tick(&mut self, context: &mut ScriptContext, _: f32, _: Option<Visits>) {
        if !self.memory.is_on(*self.starts_on) || *self.once && self.memory.now.has_been_left {
            self.memory.now.is_occupied = false;
            return;
        }
        let visitors = volume::visitors(&context.scene.graph, context.handle, &mut self.memory.arrivals, &self.team);
        let (visits, is_occupied) = (&mut self.memory.now, !visitors.is_empty());
        if std::mem::replace(&mut visits.is_occupied, is_occupied) != is_occupied {
            visits.has_been_left |= !is_occupied;
            Wire::send_all(if is_occupied { &self.on_enter } else { &self.on_leave }, context);
        }
    }
}

impl LevelPiece for Trigger {
    const HEEDS_SIGNALS: bool = true;

    type State = Memory<Visits>;

    fn state(&self) -> Self::State {
        self.memory.0.clone()
    }

    fn restore(&mut self, state: Self::State, _: &mut Graph, _: Handle<Node>) {
        *self.memory = state;
    }

    fn stage(&self) -> u32 {
        u32::from(self.is_armed())
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        volume::faults(graph, node)
    }
}

piece_script!(Trigger);
