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

use crate::physics::Solids;
use fyrox::scene::graph::Graph;

/// The colliders of a scene that stop characters.
pub fn solids(graph: &Graph) -> Solids<'_> {
    Solids::new(graph, |node| node.has_script::<Character>())
}
