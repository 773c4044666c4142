//! The last resort of a crowd in which everyone is waiting for someone else.

use crate::math::Vec3;
use serde::{Deserialize, Serialize};

/// After this many seconds in which nobody nearby has got anywhere, it pushes through for the second number of them.
const GRIDLOCK_SECONDS: f32 = 4.0;
const PUSHING: f32 = 2.0;
/// While others do get somewhere, it has this many times the patience.
const AMONG_MOVERS: f32 = 4.0;
/// One who has stayed within this many metres for this many seconds is getting nowhere, however fast it shuffles.
const SHUFFLE: f32 = 0.5;
const STALL: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Gridlock {
    /// The place that it has stayed near, and for how long.
    stay: (Vec3, f32),
    waited: f32,
    pushes_for: f32,
}

impl Gridlock {
    /// Takes note of where it is in a step.
    pub fn advance(&mut self, feet: Vec3, dt: f32) {
        let (place, seconds) = self.stay;
        self.stay = if (feet - place).norm() < SHUFFLE { (place, seconds + dt) } else { (feet, 0.0) };
        self.pushes_for = (self.pushes_for - dt).max(0.0);
    }

    pub fn is_stalled(&self) -> bool {
        self.stay.1 > STALL
    }

    /// Takes note of a step in which other agents do or do not keep it stalled.
    pub fn watch(&mut self, is_held: bool, are_all_stalled: impl FnOnce() -> bool, dt: f32) {
        let rate = match is_held {
            true if are_all_stalled() => 1.0,
            true => 1.0 / AMONG_MOVERS,
            // A shuffle here and there does not start the count again.
            false => -1.0,
        };
        self.waited = (self.waited + rate * dt).max(0.0);
        if self.waited > GRIDLOCK_SECONDS {
            (self.waited, self.pushes_for) = (0.0, PUSHING);
        }
    }

    /// Whether it is to go on its own way, through the agents who are there. They part from it.
    pub fn is_pushing(&self) -> bool {
        self.pushes_for > 0.0
    }
}
