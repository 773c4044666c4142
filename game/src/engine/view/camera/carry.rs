//! What moves the holder's child: roll, bob, the landing dip, the aim pose, lowering and kick.

use super::sway::Sway;
use crate::{
    engine::scripts::WeaponSway,
    math::{Isometry, Quat, UP, Vec3, easing, flat, is_finite, progress, pulse, smooth_progress},
    sim::motor::{Body, Mode},
};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Metres in one stride of two steps.
const STRIDE: f32 = 3.2;

/// How a weapon is being held.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handling {
    pub strength: f32,
    /// From 0 at the hip to 1 when aimed.
    pub aim: f32,
    /// How far the last shot has it thrown back now, in metres.
    pub kick: f32,
    pub lowered: bool,
    /// How far it must come back to be clear of a wall, in metres.
    pub cramped: f32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Carry {
    phase: f32,
    pace: f32,
    descent: f32,
    /// How hard it last landed, from 0 to 1, and the seconds since.
    landing: (f32, f32),
    lowered: f32,
    #[serde(default)]
    drawn_back: f32,
}

impl Carry {
    /// A weapon that has just been drawn comes up from below.
    pub fn drawn() -> Self {
        Self { lowered: 2.0, ..Self::default() }
    }

    /// The child's offset from its rest frame.
    pub fn update(&mut self, settings: &WeaponSway, handling: Handling, sway: Sway, body: &Body, dt: f32) -> Isometry {
        let walking = body.mode == Mode::Walking;
        let speed = if walking { flat(body.velocity).norm() } else { 0.0 };
        self.phase = (self.phase + speed * dt / STRIDE).fract();
        self.pace += (progress(0.0, 5.0, speed) - self.pace) * easing(8.0, dt);
        self.lowered += (f32::from(handling.lowered) - self.lowered) * easing(14.0, dt);
        self.landing = if walking && self.descent > 1.0 {
            (progress(0.0, 6.0, self.descent), 0.0)
        } else {
            (self.landing.0, self.landing.1 + dt)
        };
        self.descent = -body.velocity.y;

        self.drawn_back += (handling.cramped - self.drawn_back)
            * easing(if handling.cramped > self.drawn_back { 40.0 } else { 10.0 }, dt);

        let aim = smooth_progress(0.0, 1.0, handling.aim);
        let loose = handling.strength * (1.0 - 0.85 * aim);
        let bob = Vec3::new(libm::sinf(TAU * self.phase), 0.7 * libm::cosf(2.0 * TAU * self.phase), 0.0)
            * *settings.bob
            * self.pace;
        let dip = self.landing.0 * *settings.landing_dip * pulse(self.landing.1, 0.09);
        let aimed = Some(*settings.aim_offset).filter(|&offset| is_finite(offset)).unwrap_or_default() * aim;
        let position =
            (bob - UP * dip) * loose + aimed - UP * *settings.lowering * self.lowered - Vec3::z() * handling.kick;
        // Before a wall it comes back, and its muzzle goes up.
        let position = position - Vec3::z() * 0.6 * self.drawn_back;
        let pitch = 0.5 * self.lowered - 2.5 * handling.kick.max(0.0) - 3.2 * self.drawn_back.min(0.4);
        Isometry::from_parts(
            position.into(),
            Quat::from_euler_angles(pitch, 0.0, -settings.roll.to_radians() * sway.0[0] / 0.1),
        )
    }
}
