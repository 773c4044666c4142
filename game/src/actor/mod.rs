//! What every character has: health, intent, and the messages that game code hears and sends.

mod character;
mod fault;
mod harm;
mod messages;

pub(crate) use character::Order;
pub use character::{Character, Driver, EnemyState, EnemyStatus, Intent, Mode, Press, Status};
pub use fault::Fault;
pub(crate) use harm::{Blow, Victim};
pub use messages::{
    Alert, AttackSet, AttackStart, CharacterEvent, Damage, Event, NodeName, VaultKind, VaultOutcome, VaultTargets,
};

use crate::physics::{EngineBodies, SolidIndex};
use fyrox::scene::{graph::Graph, node::Node};

impl Default for SolidIndex {
    fn default() -> Self {
        Self::new(is_character)
    }
}

impl Default for EngineBodies {
    fn default() -> Self {
        Self::new(is_character)
    }
}

impl SolidIndex {
    /// The colliders of a scene that stop characters, as they are now.
    pub fn of(graph: &Graph) -> Self {
        let mut index = Self::default();
        index.update(graph);
        index
    }
}

fn is_character(node: &Node) -> bool {
    node.has_script::<Character>()
}
