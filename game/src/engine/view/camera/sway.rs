//! The holder's offset from its rest position.

use crate::{
    engine::scripts::WeaponSway,
    math::{Vec3, easing, mix},
};
use serde::{Deserialize, Serialize};

/// Metres to the right and up.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sway(pub [f32; 2]);

impl Sway {
    /// `turned` is how far the view turned right and up in this tick, in degrees. `aim` is from 0 to 1.
    pub fn update(&mut self, settings: &WeaponSway, strength: f32, turned: [f32; 2], aim: f32, dt: f32) {
        for ((offset, axis), turned) in self.0.iter_mut().zip([&settings.sideways, &settings.vertical]).zip(turned) {
            let wanted = -strength * *axis.amount * turned / dt / 360.0;
            let limit = if strength > 0.0 { mix(*axis.hip_limit, *axis.aim_limit, aim) } else { 0.0 };
            *offset = (*offset + (wanted - *offset) * easing(*axis.rate, dt)).clamp(-limit, limit);
        }
    }

    /// The offset in a camera's frame, whose +X is to the left.
    pub fn offset(self) -> Vec3 {
        Vec3::new(-self.0[0], self.0[1], 0.0)
    }
}
