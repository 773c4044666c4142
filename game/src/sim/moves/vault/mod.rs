//! Vaulting: the probe that plans a vault, the run that plays it, and the three moves of the vault key.

mod asking;
mod assets;
mod casts;
mod clear;
mod climb_over;
mod descent;
mod find;
mod fit;
mod hands;
mod land;
mod mantle;
mod measure;
mod pace;
mod plan;
mod probe;
mod purpose;
mod record;
mod refusal;
mod run;
mod settings;
mod start;
mod table;
mod trigger;
mod vault_down;

pub(crate) use asking::attempt;
pub use assets::VaultAssets;
pub use climb_over::ClimbOver;
pub(crate) use plan::VAULTS;
pub use plan::VaultPlan;
pub use probe::{Attempt, probe};
pub use record::{Cast, Measurements, ProbeRecord, Stage, Stance};
pub use refusal::{Busy, Refusal};
pub use run::VaultRun;
pub use settings::{FindCasts, MeasureCasts, NoVault, VaultLimits, Vaulter};
pub use table::{Demand, VaultMove};
pub use vault_down::VaultDown;
