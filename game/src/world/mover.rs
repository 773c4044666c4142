//! Makes a lift, a sliding wall or a turnstile of a body.

use crate::{
    data::Live,
    math::{Frame, Vec3, is_finite, turned},
    settings::prelude::*,
};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// Put on a rigid body to move it to and fro, or turn it. Characters ride it and cross it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b712")]
#[visit(optional)]
pub struct Mover {
    /// How far it goes from where it is placed, in metres along its own axes.
    pub travel: InheritableVariable<Vec3>,
    /// Seconds to go there and back.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1)]
    pub period: InheritableVariable<f32>,
    /// How fast it turns to its left, in degrees a second.
    #[reflect(min_value = -720.0, max_value = 720.0, step = 1.0)]
    pub turn_rate: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) journey: Live<Option<Journey>>,
}

impl Default for Mover {
    fn default() -> Self {
        Self { travel: Vec3::new(0.0, 2.0, 0.0).into(), period: 6.0.into(), turn_rate: 0.0.into(), journey: Live(None) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Journey {
    /// Where it was placed.
    pub start: Frame,
    pub seconds: f64,
    /// Where physics, which runs after scripts, will put it in this tick.
    pub next: Option<Frame>,
}

impl Mover {
    /// Lets time pass, and says where it is to be.
    pub(crate) fn advance(&mut self, dt: f32) -> Option<Frame> {
        let journey = self.journey.as_mut()?;
        journey.seconds += f64::from(dt);
        let offset = *self.travel * (0.5 - 0.5 * (TAU * journey.seconds / f64::from(*self.period)).cos() as f32);
        let turn = (f64::from(*self.turn_rate) * journey.seconds % 360.0).to_radians() as f32;
        is_finite(offset * turn).then(|| journey.start * Frame::from_parts(offset.into(), turned(turn)))
    }
}
