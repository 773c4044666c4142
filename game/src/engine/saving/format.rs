//! The form in which saved games, snapshots' bytes and recordings keep a moment of a scene.

use crate::{
    data::Packed,
    engine::scripts::PlayerView,
    sim::{
        character::{Intent, Mailbox},
        step::{Details, SavedSimulation},
    },
};
use fyrox::{core::pool::Handle, scene::node::Node};
use serde::{Deserialize, Serialize};

/// Raise it for any change but a new [detail](Details), and read the older form in `first_format`'s way.
pub(super) const MOMENT_VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedMoment {
    pub version: u32,
    pub simulation: SavedSimulation,
    /// What each character's view remembers, and in a saved game what its nodes were like before it ran.
    pub views: Vec<(Handle<Node>, Details)>,
    pub details: Details,
    /// The pieces of a snapshot of 0.1.0, each with the place of its script, which says what it is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub first_pieces: Vec<(Handle<Node>, usize, Packed)>,
}

/// What game code has written to a character's scripts, which an engine's save has in those.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum ScriptState {
    Character(Intent, Mailbox),
    Player(PlayerView),
}
