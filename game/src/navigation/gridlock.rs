//! The last resort of a crowd in which everyone is waiting for someone else.

use crate::{character::Body, world::Neighbour};
use serde::{Deserialize, Serialize};

/// After this many seconds in which nobody nearby has moved, it pushes through for the second number of them.
const PATIENCE: f32 = 5.0;
const PUSHING: f32 = 2.0;
/// Slower than this, in metres a second, is not moving.
const STILL: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gridlock {
    waited: f32,
    pushes_for: f32,
}

impl Gridlock {
    /// Takes note of a step. `is_held` is whether other agents keep it from a way that it could simply walk.
    pub fn watch(&mut self, is_held: bool, body: &Body, neighbours: &[Neighbour], dt: f32) {
        let mut speeds = neighbours.iter().map(|other| other.velocity).chain([body.velocity]);
        let is_locked = is_held && speeds.all(|velocity| velocity.norm() < STILL);
        // A shuffle here and there does not start the count again.
        self.waited = (self.waited + if is_locked { dt } else { -2.0 * dt }).max(0.0);
        if self.waited > PATIENCE {
            *self = Self { waited: 0.0, pushes_for: PUSHING };
        }
    }

    /// Whether it is to go on its own way, through whoever is there. They part from it.
    pub fn pushes_through(&mut self, dt: f32) -> bool {
        self.pushes_for = (self.pushes_for - dt).max(0.0);
        self.pushes_for > 0.0
    }
}
