//! Melee: attacks, their hit boxes, and whose turn it is.

mod fighter;
mod hit_boxes;
mod kit;
mod lane;
mod run;
mod settings;
mod turns;

pub(crate) use fighter::Fighter;
pub use kit::{MeleeKit, Strike};
pub(crate) use lane::{is_lane_clear, is_lane_taken};
pub(crate) use run::Bout;
pub use settings::{Attack, HitBoxes, Melee, WeaponMode};
pub(crate) use turns::Turns;
