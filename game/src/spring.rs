use crate::math::Vec3;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// A critically damped spring, for whatever must follow something without a jerk.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Spring<T = Vec3> {
    /// Where it is.
    pub value: T,
    /// How fast that changes, per second.
    pub velocity: T,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Spring<T> {
    /// At rest.
    pub fn at(value: T) -> Self {
        Self { value, velocity: T::default() }
    }

    /// It covers half the way in 1.7 / `rate` seconds. The solution is exact, so any tick length gives the same.
    pub fn follow(&mut self, target: T, rate: f32, dt: f32) -> T {
        let (gap, decay) = (self.value - target, libm::expf(-rate * dt));
        let push = (self.velocity + gap * rate) * dt;
        (self.value, self.velocity) = (target + (gap + push) * decay, (self.velocity - push * rate) * decay);
        self.value
    }
}
