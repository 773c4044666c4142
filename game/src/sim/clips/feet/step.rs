//! One foot, which is either planted or in the air. It never moves along the ground.

use super::Print;
use crate::math::{Vec3, easing, flat, smooth_progress, turn_between};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// The least height at which a foot travels, in metres.
pub(crate) const CLEARANCE: f32 = 0.028;
/// How steeply it leaves the ground.
pub(crate) const STEEPNESS: f32 = 1.6;
/// Twisted further than this, in radians, a planted foot pivots on its ball, by so many a second.
const MOST_TWIST: f32 = 0.8;
const PIVOTING: f32 = 12.0;
/// A foot that gets a new guide in the air gives up its own motion over this many seconds.
const COASTING: f32 = 0.09;
/// How fast the guide draws it halfway through that, per second.
const DRAW: f32 = 130.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FootStep {
    /// In the world. Its height is the least that the foot is to have above the ground.
    pub print: Print,
    swing: Option<Swing>,
}

/// A foot in the air goes with its guide, at an offset that dies away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Swing {
    from: Vec3,
    offset: Vec3,
    twist: f32,
    /// From 0 to 1.
    done: f32,
    seconds: f32,
    /// Over the ground, once it has moved.
    #[serde(default)]
    velocity: Option<Vec3>,
    /// It was in the air already as this swing began.
    #[serde(default)]
    coasts: bool,
}

impl FootStep {
    pub fn planted(print: Print) -> Self {
        Self { print, swing: None }
    }

    pub fn is_planted(&self) -> bool {
        self.swing.is_none()
    }

    /// How far it is from a guide, in metres. A radian of twist counts as a quarter of one.
    pub fn error(&self, guide: Print) -> f32 {
        flat(self.print.point - guide.point).norm().max(0.25 * turn_between(guide.yaw, self.print.yaw).abs())
    }

    /// Sets out from where it is, to catch up with its guide in some seconds.
    pub fn lift(&mut self, guide: Print, seconds: f32) {
        let (point, twist) = (flat(self.print.point), turn_between(guide.yaw, self.print.yaw));
        let from = self.swing.map_or(point, |swing| swing.from);
        let velocity = self.swing.and_then(|swing| swing.velocity);
        let coasts = velocity.is_some();
        self.swing = Some(Swing { from, offset: point - guide.point, twist, done: 0.0, seconds, velocity, coasts });
    }

    /// Says whether it lands, which it does once it has caught up with a guide that bears weight.
    pub fn follow(&mut self, guide: Print, bears: bool, dt: f32) -> bool {
        let Some(swing) = &mut self.swing else {
            let twist = turn_between(guide.yaw, self.print.yaw);
            self.print.yaw -= (twist - twist.clamp(-MOST_TWIST, MOST_TWIST)).clamp(-PIVOTING * dt, PIVOTING * dt);
            return false;
        };
        swing.done = (swing.done + dt / swing.seconds).min(1.0);
        let left = 1.0 - smooth_progress(0.0, 1.0, swing.done);
        let mut point = guide.point + swing.offset * left;
        if let Some(velocity) = swing.velocity.filter(|_| swing.coasts) {
            let share = smooth_progress(0.0, COASTING.min(swing.seconds), swing.done * swing.seconds);
            point = (self.print.point + velocity * dt).lerp(&point, easing(DRAW * share / (1.001 - share), dt));
        }
        swing.velocity = Some(flat(point - self.print.point) / dt.max(1e-4));
        let lands = bears && swing.done >= 1.0;
        let arc = (0.02 + 0.15 * swing.offset.norm()).min(0.07) * libm::sinf(PI * swing.done);
        point.y = if lands { 0.0 } else { CLEARANCE.min(STEEPNESS * (point - swing.from).norm() + arc) + arc };
        self.print = Print { point, yaw: guide.yaw + swing.twist * left };
        self.swing.take_if(|_| lands).is_some()
    }

    /// Moves with the floor.
    pub fn carry(&mut self, carry: impl Fn(Vec3) -> Vec3, turn: f32) {
        self.print.point += flat(carry(self.print.point) - self.print.point);
        self.print.yaw += turn;
        self.swing.iter_mut().for_each(|swing| swing.from = flat(carry(swing.from)));
    }
}
