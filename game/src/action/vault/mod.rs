//! Vaulting: the probe that plans a vault, and the run that plays it.

mod assets;
mod casts;
mod clear;
mod find;
mod hands;
mod land;
mod mantle;
mod measure;
mod pace;
mod plan;
mod probe;
mod record;
mod refusal;
mod run;
mod settings;
mod start;
mod table;
mod trigger;

pub use assets::VaultAssets;
pub use plan::VaultPlan;
pub use probe::{Attempt, probe};
pub use record::{Cast, Measurements, ProbeRecord, Stage, Stance};
pub use refusal::{Busy, Refusal};
pub use run::VaultRun;
use settings::TOLERANCE;
pub use settings::{FindCasts, MeasureCasts, NoVault, VaultLimits, Vaulter};
pub(crate) use start::attempt;
pub use table::{Demand, VaultMove};
