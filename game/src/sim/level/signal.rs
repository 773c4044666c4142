//! How pieces set each other off, and what they tell the game.

use crate::settings::prelude::*;
use fyrox::{
    core::pool::Handle,
    scene::node::Node,
    script::{ScriptContext, ScriptMessagePayload},
};
use serde::Serialize;

choices! {
    /// What a signal asks of a piece.
    #[derive(Serialize)]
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
        target: Handle<Node> = Handle::NONE,
        /// What it is asked.
        signal: SignalKind = SignalKind::Switch,
    }
}

/// The message along a [`Wire`]. Pieces send it to every script that subscribes, and each heeds those for its own node.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Signal {
    /// The node that sent it, or none.
    pub source: Handle<Node>,
    /// The node that it is for.
    pub target: Handle<Node>,
    /// What it asks.
    pub kind: SignalKind,
}

/// Sent to every script that subscribes to it, as the player gets on in a level.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum LevelEvent {
    /// The player came to this Checkpoint. Each piece remembers how it stands.
    CheckpointReached(Handle<Node>),
    /// The player died, and is back at this Checkpoint. Each piece goes back to what it remembers.
    Returned(Handle<Node>),
    /// The player came to this Finish.
    Finished(Handle<Node>),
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
    pub fn new(target: Handle<Node>, signal: SignalKind) -> Self {
        Self { target: InheritableVariable::new_modified(target), signal: InheritableVariable::new_modified(signal) }
    }

    /// Sends a signal from a script's node along each of some wires.
    pub fn send_all(wires: &[Self], context: &ScriptContext) {
        for wire in wires {
            context.message_sender.send_global(Signal::new(context.handle, *wire.target, *wire.signal));
        }
    }
}

impl Signal {
    /// A signal to send with `send_global`.
    pub fn new(source: Handle<Node>, target: Handle<Node>, kind: SignalKind) -> Self {
        Self { source, target, kind }
    }
}
