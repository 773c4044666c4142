//! The probe: the casts that find an obstacle and measure it, and their record.

mod casts;
mod clear;
mod descent;
mod find;
mod land;
mod mantle;
mod measure;
mod purpose;
mod record;
mod refusal;
mod stages;

pub use casts::ProbeOptions;
pub(crate) use clear::{landing_room, standing_room};
pub(crate) use descent::{FIRST_FALLING_SPEED, fall_to_landing};
pub use find::MOST_RELIEF;
pub(crate) use mantle::LANDING_INSET;
pub(crate) use purpose::Purpose;
pub use record::{Cast, Measurements, ProbeRecord, Stage, Stance};
pub use refusal::{Busy, Refusal};
pub(crate) use stages::probe_with;
pub use stages::{Attempt, probe};
