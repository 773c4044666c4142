//! Vaulting: the probe that plans a vault, and the run that plays it.

mod clear;
mod find;
mod land;
mod mantle;
mod measure;
mod moves;
mod plan;
mod probe;
mod record;
mod refusal;
mod run;
mod settings;
mod table;
mod trigger;

pub use moves::VaultKit;
pub use plan::VaultPlan;
pub use probe::{Attempt, Stance, probe};
pub use record::{Cast, Measurements, ProbeRecord, Stage};
pub use refusal::{Busy, Refusal};
pub(crate) use run::VaultRun;
pub use settings::{FindCasts, MeasureCasts, NoVault, VaultLimits, Vaulter};
pub use table::{Demand, VaultMove};
pub(crate) use trigger::{kerb_ahead, touches_obstacle};

/// A measurement this near its limit counts as on it, so that a wall built to the limit passes.
const TOLERANCE: f32 = 0.002;
