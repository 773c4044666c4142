//! Where the player comes back.

use super::StoredState;
use crate::{
    settings::prelude::*,
    sim::{
        Id, LevelEvent, Wire,
        character::Request,
        level::framework::{LevelPiece, PieceContext, PieceOutputs, PieceSetup},
    },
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
        light: Id = Id::NONE,
    }
    keeps {
        #[component(include)]
        stored: StoredState,
    }
}

/// What a Checkpoint remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckpointState {
    /// Whom it will bring back, unless another has been reached since.
    player: Option<Id>,
    is_passed: bool,
    dead_for: f32,
    is_occupied: bool,
    has_signalled: bool,
}

impl CheckpointState {
    /// Whether it is the last one that the player came into.
    pub fn is_last(&self) -> bool {
        self.player.is_some() && !self.is_passed
    }
}

impl LevelPiece for Checkpoint {
    type State = CheckpointState;

    fn step(&self, state: &mut CheckpointState, context: &mut PieceContext) {
        let visitor = context.visiting_player();
        let is_dead = |&player: &Id| context.character(player).is_some_and(|own| !own.is_alive());
        let dead = state.player.filter(|_| state.is_last()).filter(is_dead);
        state.dead_for = if dead.is_some() { state.dead_for + context.dt } else { 0.0 };
        if let Some(player) = dead.filter(|_| state.dead_for > *self.delay) {
            for request in
                [Request::Teleport(context.position()), Request::Face(context.yaw()), Request::Heal(u32::MAX)]
            {
                context.ask(player, request);
            }
            context.announce(LevelEvent::Returned(context.node));
        }
        if !std::mem::replace(&mut state.is_occupied, visitor.is_some()) && visitor.is_some() {
            state.player = visitor;
            context.announce(LevelEvent::CheckpointReached(context.node));
            if !std::mem::replace(&mut state.has_signalled, true) {
                context.send(&self.on_reach);
            }
        }
    }

    /// Where two are reached in one step, each hears of both, and the later one holds.
    fn on_level_event(&self, state: &mut CheckpointState, event: LevelEvent, context: &PieceContext) {
        if let LevelEvent::CheckpointReached(reached) = event {
            state.is_passed = reached != context.node;
        }
    }

    fn outputs(&self, state: &CheckpointState, outputs: &mut PieceOutputs) {
        outputs.show_node(*self.light, state.is_last());
    }

    fn faults(&self, setup: &PieceSetup) -> Vec<String> {
        setup.need_sensor()
    }
}
