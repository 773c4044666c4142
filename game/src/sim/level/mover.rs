//! Makes a lift, a sliding wall or a turnstile of a body.

use super::Journey;
use crate::{
    data::Live,
    math::{Isometry, Vec3, turned},
    settings::prelude::*,
};
use std::f64::consts::TAU;

choices! {
    /// What a moving body does about a character that has no room to get out of its way.
    pub enum WhenBlocked("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b716") {
        /// It goes on, and the character leaves unhurt by the nearest way out.
        #[default]
        SqueezeOut,
        /// It waits until there is room.
        Stop,
        /// It goes on, and the character dies.
        Crush,
    }
}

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
    /// What it does about a character that has no room to get out of its way.
    pub when_blocked: InheritableVariable<WhenBlocked>,
    #[reflect(hidden)]
    #[component(include)]
    pub(crate) journey: Journey,
    /// For how long it has been moving.
    #[reflect(hidden)]
    pub(crate) seconds: Live<f64>,
}

impl Default for Mover {
    fn default() -> Self {
        Self {
            travel: Vec3::new(0.0, 2.0, 0.0).into(),
            period: 6.0.into(),
            turn_rate: 0.0.into(),
            when_blocked: WhenBlocked::default().into(),
            journey: Journey::default(),
            seconds: Live(0.0),
        }
    }
}

impl Mover {
    /// Where it is after some seconds, as seen from where it was placed.
    pub(crate) fn pose_at(&self, seconds: f64) -> Isometry {
        let offset = *self.travel * (0.5 - 0.5 * libm::cos(TAU * seconds / f64::from(*self.period)) as f32);
        let turn = (f64::from(*self.turn_rate) * seconds % 360.0).to_radians() as f32;
        Isometry::from_parts(offset.into(), turned(turn))
    }
}
