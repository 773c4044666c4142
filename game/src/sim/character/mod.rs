//! A character: its body and motor, its health and team, what it is asked, and what happens to it.

mod commands;
mod damage;
mod events;
mod layers;
mod pawn;
mod request;
mod roster;
mod script;
mod shot;
mod spans;
mod status;

pub use commands::{ClipPlay, Commands, Intent, Look, Order, Press, WarpPoint};
pub use damage::{Blow, Damage, DamageKind, HitZone, Impact};
pub use events::{
    ActionDetails, Alert, AttackSet, AttackStart, CharacterEvent, Clue, Contact, Event, Foot, Outcome, Refused,
    VaultKind, VaultTargets,
};
pub(crate) use layers::Layers;
pub use layers::{LayerBlend, LayerPlay};
pub(crate) use pawn::Doing;
pub use pawn::{Pawn, Viewpoint};
pub use request::Request;
pub use roster::Target;
pub(crate) use roster::{Landmark, PLAYER_TEAM, Roster};
pub use script::Character;
pub(crate) use script::{Mailbox, Veto};
pub use shot::Shot;
pub use spans::{OpenSpans, Span};
pub use status::{Driver, EnemyState, EnemyStatus, Status};
