//! The end of a level.

use super::StoredState;
use crate::{
    settings::prelude::*,
    sim::{
        LevelEvent, SignalKind,
        level::framework::{LevelPiece, PieceContext, PieceOutputs, PieceRef, PieceSetup, Switchable},
    },
    text::project_path,
};
use std::path::PathBuf;

settings! {
    /// Ends the level when the player comes into its sensor. `traceur check` proves that the player can.
    pub struct Finish("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b773") {
        /// The scene that the game goes on to, such as data/scenes/roof.rgs. Left empty, the game is won.
        next_scene: String = String::new(),
        /// Clear this and it is not there until it gets a signal.
        starts_on: bool = true,
        /// The level is run against the clock, which the HUD then shows.
        is_timed: bool = false,
    }
    keeps {
        #[component(include)]
        stored: StoredState,
    }
}

impl Finish {
    /// The path of the next scene from the project's root, if it names one. Either slash will do.
    pub fn next(&self) -> Option<PathBuf> {
        Some(project_path(&self.next_scene)).filter(|path| !path.as_os_str().is_empty())
    }
}

impl PieceRef<'_, Finish> {
    /// Whether the player has come to it.
    pub fn is_reached(&self) -> bool {
        self.state.own
    }

    /// Whether it is there.
    pub fn is_on(&self) -> bool {
        self.state.is_on(*self.script.starts_on)
    }
}

impl LevelPiece for Finish {
    const HEEDS_SIGNALS: bool = true;
    /// With whether it has been reached.
    type State = Switchable<bool>;

    fn step(&self, state: &mut Self::State, context: &mut PieceContext) {
        if state.is_on(*self.starts_on) && !state.own && context.visiting_player().is_some() {
            state.own = true;
            context.announce(LevelEvent::Finished(context.node));
        }
    }

    fn on_signal(&self, state: &mut Self::State, signal: SignalKind) {
        state.switch(signal, *self.starts_on);
    }

    fn outputs(&self, state: &Self::State, outputs: &mut PieceOutputs) {
        outputs.show(state.is_on(*self.starts_on));
    }

    fn stage(&self, state: &Self::State) -> u32 {
        u32::from(state.is_on(*self.starts_on))
    }

    fn faults(&self, setup: &PieceSetup) -> Vec<String> {
        setup.need_sensor()
    }
}
