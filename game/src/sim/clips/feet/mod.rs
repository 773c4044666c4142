//! Gaits, and where each foot comes down.

mod gait;
mod guidance;
mod sole;
mod step;
mod stride;
mod transition;

pub(crate) use gait::{Gait, Gaits, Heading};
pub(crate) use guidance::Guidance;
pub(crate) use sole::{Print, Sole};
pub(crate) use step::{CLEARANCE, FootStep, STEEPNESS};
pub(crate) use stride::Stride;
pub(crate) use transition::Transitions;
