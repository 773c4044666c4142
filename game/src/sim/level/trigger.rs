//! A volume that signals when it is entered and left.

use super::StoredState;
use crate::{
    settings::prelude::*,
    sim::{
        SignalKind, Wire,
        level::framework::{LevelPiece, PieceContext, PieceOutputs, PieceRef, PieceSetup, Switchable},
    },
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
        #[component(include)]
        stored: StoredState,
    }
}

/// What a Trigger remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Occupancy {
    is_occupied: bool,
    has_been_left: bool,
}

impl PieceRef<'_, Trigger> {
    /// Whether it will signal when it is next entered.
    pub fn is_armed(&self) -> bool {
        self.script.stage(self.state) == 1
    }
}

impl LevelPiece for Trigger {
    const HEEDS_SIGNALS: bool = true;
    type State = Switchable<Occupancy>;

    fn step(&self, state: &mut Self::State, context: &mut PieceContext) {
        if !state.is_on(*self.starts_on) || *self.once && state.own.has_been_left {
            state.own.is_occupied = false;
            return;
        }
        let is_occupied = !context.visitors(&self.team).is_empty();
        if std::mem::replace(&mut state.own.is_occupied, is_occupied) != is_occupied {
            state.own.has_been_left |= !is_occupied;
            context.send(if is_occupied { &self.on_enter } else { &self.on_leave });
        }
    }

    fn on_signal(&self, state: &mut Self::State, signal: SignalKind) {
        state.switch(signal, *self.starts_on);
    }

    fn outputs(&self, _: &Self::State, outputs: &mut PieceOutputs) {
        outputs.show(!*self.hidden_in_game);
    }

    fn stage(&self, state: &Self::State) -> u32 {
        let is_spent = *self.once && (state.own.is_occupied || state.own.has_been_left);
        u32::from(state.is_on(*self.starts_on) && !is_spent)
    }

    fn faults(&self, setup: &PieceSetup) -> Vec<String> {
        setup.need_sensor()
    }
}
