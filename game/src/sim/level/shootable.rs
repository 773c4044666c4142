//! Something that signals when it is shot.

use crate::{
    settings::prelude::*,
    sim::{
        Wire,
        level::framework::{LevelPiece, PieceContext},
    },
};
use serde::{Deserialize, Serialize};

settings! {
    /// Put on a collider, or on its body, to signal when a shot or a projectile hits it.
    pub struct Shootable("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d1") {
        /// What it sets off when it is hit.
        on_hit: Vec<Wire> = Vec::new(),
        /// It signals only the first time.
        once: bool = true,
    }
}

/// What a Shootable remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShotsTaken {
    is_hit: bool,
    has_signalled: bool,
}

impl LevelPiece for Shootable {
    type State = ShotsTaken;

    fn step(&self, state: &mut ShotsTaken, context: &mut PieceContext) {
        if std::mem::take(&mut state.is_hit) && !(*self.once && state.has_signalled) {
            state.has_signalled = true;
            context.send(&self.on_hit);
        }
    }

    fn on_shot(&self, state: &mut ShotsTaken) {
        state.is_hit = true;
    }

    fn stage(&self, state: &ShotsTaken) -> u32 {
        u32::from(state.has_signalled)
    }
}
