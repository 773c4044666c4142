//! Keeps a joint from changing its velocity faster than a body's can. It acts only where something else would pop, as
//! when a hand meets a wall, and then lets the joint catch up.

use crate::{
    math::Vec3,
    sim::collision::{Solids, shapes::Capsule},
    spring::Spring,
};
use serde::{Deserialize, Serialize};

/// How fast a joint catches up, per second, and how far behind it may be, in metres.
const RECOVERY: f32 = 40.0;
const FURTHEST: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Inertia {
    /// Where it was shown, and how it moved.
    shown: Option<Spring>,
    /// How far that was from where it was wanted.
    pub lag: Spring,
}

impl Inertia {
    /// What to add to the place that it is wanted in. `most` is an acceleration, in metres a second squared.
    pub fn offset(&mut self, wanted: Vec3, most: f32, dt: f32) -> Vec3 {
        let Some(shown) = self.shown.filter(|_| dt > 1e-4) else { return self.lag.value };
        if self.lag.value.norm_squared() + self.lag.velocity.norm_squared() > 1e-12 {
            self.lag.follow(Vec3::zeros(), RECOVERY, dt);
        }
        let change = (wanted + self.lag.value - shown.value) / dt - shown.velocity;
        let excess = change - change.cap_magnitude(most * dt);
        self.lag.value = (self.lag.value - excess * dt).cap_magnitude(FURTHEST);
        self.lag.velocity -= excess;
        self.lag.value
    }

    /// The nearest place to a point that it can get to.
    pub fn within_reach(&self, point: Vec3, most: f32, dt: f32) -> Vec3 {
        let coasting = self.shown.map_or(point, |shown| shown.value + shown.velocity * dt);
        coasting + (point - coasting).cap_magnitude(most * dt * dt)
    }

    /// Like [`Self::show`]. Returns the acceleration that it takes, once it has moved before.
    pub fn accelerate_to(&mut self, position: Vec3, dt: f32) -> f32 {
        let before = self.shown.map(|shown| shown.velocity).filter(|velocity| *velocity != Vec3::zeros());
        self.show(position, dt);
        before.zip(self.shown).map_or(0.0, |(before, now)| (now.velocity - before).norm() / dt.max(1e-4))
    }

    pub fn speed(&self) -> f32 {
        self.shown.map_or(0.0, |shown| shown.velocity.norm())
    }

    /// Takes note of where it ended up.
    pub fn show(&mut self, position: Vec3, dt: f32) {
        let velocity = self.shown.map_or(Vec3::zeros(), |last| (position - last.value) / dt.max(1e-4));
        self.shown = Some(Spring { value: position, velocity });
    }
}

/// What takes a joint that has lagged into a solid out of it.
pub(super) fn way_out(solids: Solids, shape: Capsule) -> Vec3 {
    solids.overlap(shape).map_or(Vec3::zeros(), |hit| hit.normal * hit.depth.unwrap_or(0.0).min(0.2))
}
