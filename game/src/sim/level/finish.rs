//! The end of a level.

use super::{
    LevelEvent, SignalKind,
    memory::Memory,
    script::{Behaviour, piece_script},
    volume,
};
use crate::{
    data::Live,
    engine::{nodes::show, scripts::LevelPiece},
    settings::prelude::*,
    text::project_path,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use std::path::PathBuf;

settings! {
    /// Ends the level when the player comes into its sensor. `traceur check` proves that the player can.
    pub struct Finish("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b773") {
        /// The scene that the game goes on to, such as data/scenes/roof.rgs. Left empty, the game is won.
        next_scene: String = String::new(),
        /// Clear this and it is not there until it gets a signal.
        starts_on: bool = true,
    }
    keeps {
        memory: Live<Memory<bool>>,
    }
}

impl Finish {
    /// Whether the player has come to it.
    pub fn is_reached(&self) -> bool {
        self.memory.now
    }

    /// Whether it is there.
    pub fn is_on(&self) -> bool {
        self.memory.is_on(*self.starts_on)
    }

    /// The path of the next scene from the project's root, if it names one. Either slash will do.
    pub fn next(&self) -> Option<PathBuf> {
        Some(project_path(&self.next_scene)).filter(|path| !path.as_os_str().is_empty())
    }
}

impl Behaviour for Finish {
    type Own = bool;

    fn memory(&mut self) -> &mut Memory<bool> {
        &mut self.memory
    }

    fn heed(&mut self, signal: SignalKind) {
        self.memory.switch(signal, *self.starts_on);
    }

    fn tick(&mut self, context: &mut ScriptContext, _: f32, _: Option<bool>) {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        show(graph, node, self.is_on());
        if self.is_on()
            && !self.is_reached()
            && volume::visiting_player(graph, node, &mut self.memory.arrivals).is_some()
        {
            self.memory.now = true;
            context.message_sender.send_global(LevelEvent::Finished(node));
        }
    }
}

impl LevelPiece for Finish {
    const HEEDS_SIGNALS: bool = true;

    type State = Memory<bool>;

    fn state(&self) -> Self::State {
        self.memory.0.clone()
    }

    fn restore(&mut self, state: Self::State, _: &mut Graph, _: Handle<Node>) {
        *self.memory = state;
    }

    fn stage(&self) -> u32 {
        u32::from(self.is_on())
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        volume::faults(graph, node)
    }
}

piece_script!(Finish);
