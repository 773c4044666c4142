//! A character: its body and motor, its health and team, what it is asked, and what happens to it.

mod commands;
mod events;
mod pawn;
mod roster;
mod script;
mod status;

pub use commands::{ClipPlay, Commands, Intent, Look, Order, Press, WarpPoint};
pub use events::{
    Alert, AttackSet, AttackStart, Blow, CharacterEvent, Clue, Damage, Event, Foot, Outcome, Refused, VaultKind,
    VaultOutcome, VaultTargets,
};
pub(crate) use pawn::Doing;
pub use pawn::{Pawn, Viewpoint};
pub use roster::Target;
pub(crate) use roster::{PLAYER_TEAM, Roster};
pub use script::Character;
pub(crate) use script::{Mailbox, Request, Veto};
pub use status::{Driver, EnemyState, EnemyStatus, Mode, Status};
