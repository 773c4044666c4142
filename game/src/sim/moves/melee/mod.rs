//! Melee: attacks, their hit boxes, and the sword.

mod assets;
mod attack;
mod fighting;
mod hit_boxes;
mod path;
mod run;
mod settings;
mod start;
mod state;
mod strike;

pub use assets::MeleeAssets;
pub use attack::{Attack, Blade, HitBoxes};
pub use path::{is_attack_path_clear, is_attack_path_taken, is_in_reach};
pub use settings::{Melee, WeaponMode};
pub use state::MeleeState;
pub use strike::Strike;
