//! A running character: its settings, its state, and what it does in each phase of a step.

mod config;
mod contact;
mod events;
mod injury;
mod loadout;
mod population;
mod probes;
mod projectiles;
mod requests;
mod riding;
mod shoving;
mod state;
mod volumes;

pub use config::CharacterConfig;
pub(crate) use contact::{deal, spread_news};
pub use events::Events;
pub(crate) use events::Notice;
pub use loadout::Aim;
pub(crate) use loadout::{HeldWeapon, WeaponLocks};
pub(crate) use population::{Population, Prefab, Spawned};
pub(crate) use projectiles::{Battlefield, Projectile};
pub(crate) use riding::Crowding;
pub(crate) use shoving::Shover;
pub(crate) use state::{Actor, Carried, Presence, StepShare};
