//! Vaulting: the probe that plans a vault, the run that plays it, and the three moves of the vault key.

mod asking;
mod assets;
mod climb_over;
mod fit;
mod hands;
mod pace;
mod plan;
pub(crate) mod probing;
mod run;
mod settings;
mod start;
mod table;
mod trigger;
mod vault_down;

pub(crate) use asking::attempt;
pub use assets::VaultAssets;
pub use climb_over::ClimbOver;
pub use plan::{VAULTS, VaultPlan};
pub use run::VaultRun;
pub(crate) use settings::TOLERANCE;
pub use settings::{FindCasts, MeasureCasts, VaultLimits, Vaulter};
pub use table::{Demand, VaultMove};
pub use vault_down::VaultDown;
