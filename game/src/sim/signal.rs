//! How pieces set each other off, and what they tell the game.

use super::Id;
use crate::settings::prelude::*;
use fyrox::script::ScriptMessagePayload;
use serde::{Deserialize, Serialize};

choices! {
    /// What a signal asks of a piece.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum SignalKind("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b770") {
        /// Change from off to on, or back.
        #[default]
        Switch,
        /// Open, start or appear.
        On,
        /// Shut, stop or vanish.
        Off,
    }
}

settings! {
    /// A piece to set off.
    pub struct Wire("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b771") {
        /// The piece's node.
        target: Id = Id::NONE,
        /// What it is asked.
        signal: SignalKind = SignalKind::Switch,
    }
}

/// The message along a [`Wire`]. Every script that subscribes hears those that pieces send, and pieces hear those that
/// game code sends.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Signal {
    /// The node that sent it, or none.
    pub source: Id,
    /// The node that it is for.
    pub target: Id,
    /// What it asks.
    pub kind: SignalKind,
}

/// Sent to every script that subscribes to it, as the player gets on in a level.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LevelEvent {
    /// The player came to this Checkpoint. Each piece remembers how it stands.
    CheckpointReached(Id),
    /// The player died, and is back at this Checkpoint. Each piece goes back to what it remembers.
    Returned(Id),
    /// The player came to this Finish.
    Finished(Id),
}

impl SignalKind {
    /// Whether a piece is on after it.
    pub fn applied_to(self, is_on: bool) -> bool {
        match self {
            Self::Switch => !is_on,
            Self::On => true,
            Self::Off => false,
        }
    }
}

impl Wire {
    /// A wire to a node.
    pub fn new(target: Id, signal: SignalKind) -> Self {
        Self { target: InheritableVariable::new_modified(target), signal: InheritableVariable::new_modified(signal) }
    }
}

impl Signal {
    /// A signal to send with `send_global`.
    pub fn new(source: Id, target: Id, kind: SignalKind) -> Self {
        Self { source, target, kind }
    }
}
