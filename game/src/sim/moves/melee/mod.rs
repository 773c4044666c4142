//! Melee: attacks, their hit boxes, and the sword.

mod assets;
mod fighting;
mod hit_boxes;
mod path;
mod run;
mod settings;
mod start;
mod state;

pub use assets::{MeleeAssets, Strike};
pub use path::{is_attack_path_clear, is_attack_path_taken, is_perch_in_reach};
pub use settings::{Attack, HitBoxes, Melee, WeaponMode};
pub use state::MeleeState;
