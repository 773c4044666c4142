//! Notices an agent that is getting nowhere, and gives it something else to try.

use crate::math::{Vec3, flat, flat_direction, left_of};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// How long it may fail to get anywhere, in seconds.
const STUCK_SECONDS: f32 = 0.7;
const MOST_TRIES: u32 = 6;
/// A step of a trail is taken once it is this near, in metres.
const STEP_TAKEN: f32 = 0.12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Recovery {
    /// Where it was when the watch began, and the distance that it has meant to cover since.
    watch: Option<(Vec3, f32)>,
    watched_for: f32,
    /// Where it was first stuck, and how often it has been since.
    stuck: (Vec3, u32),
    /// The velocity of a detour, and the seconds left of it.
    detour: (Vec3, f32),
    /// The steps back onto the navmesh, and the seconds left to take the next.
    #[serde(default)]
    trail: (VecDeque<Vec3>, f32),
}

impl Recovery {
    /// The velocity to use in place of the route's, while a detour lasts.
    pub fn detour(&mut self, dt: f32) -> Option<Vec3> {
        self.detour.1 -= dt;
        (self.detour.1 > 0.0).then_some(self.detour.0)
    }

    pub fn take_trail(&mut self, steps: Vec<Vec3>) {
        (self.trail, self.detour.1) = ((steps.into(), STUCK_SECONDS), 0.0);
    }

    /// The way to go, while it follows a trail and gets on.
    pub fn along_trail(&mut self, feet: Vec3, dt: f32) -> Option<Vec3> {
        let (steps, left) = &mut self.trail;
        while steps.pop_front_if(|step| flat(*step - feet).norm() < STEP_TAKEN).is_some() {
            *left = STUCK_SECONDS;
        }
        let heading = flat_direction(steps.front()? - feet);
        *left -= dt;
        if *left <= 0.0 {
            steps.clear();
        }
        heading
    }

    /// Whether the body has just been found to cover far less ground than it means to.
    pub fn is_stuck(&mut self, feet: Vec3, wanted: Vec3, dt: f32) -> bool {
        let (from, meant) = self.watch.get_or_insert((feet, 0.0));
        *meant += wanted.norm() * dt;
        self.watched_for += dt;
        if self.watched_for < STUCK_SECONDS {
            return false;
        }
        let stuck = *meant > 0.3 && flat(feet - *from).norm() < 0.12 * *meant;
        self.forget_progress();
        stuck
    }

    pub fn forget_progress(&mut self) {
        (self.watch, self.watched_for) = (None, 0.0);
    }

    /// It feels along the obstacle, further each time and to each side in turn.
    pub fn try_something(&mut self, feet: Vec3, wanted: Vec3) {
        let tries = if (feet - self.stuck.0).norm() < 3.0 { self.stuck.1 + 1 } else { 1 };
        self.stuck = (feet, tries);
        let side = if tries % 2 == 0 { 1.0 } else { -1.0 };
        let seconds = 0.5 * libm::powf(1.6, ((tries - 1) % MOST_TRIES) as f32);
        self.detour = ((left_of(wanted) * side + wanted * 0.3).cap_magnitude(wanted.norm()), seconds);
    }

    /// How often it has been stuck here since it had tried everything.
    pub fn tries_beyond_all(&self, feet: Vec3) -> Option<usize> {
        self.is_exhausted(feet).then(|| (self.stuck.1 - MOST_TRIES) as usize)
    }

    /// Whether it has tried everything here.
    pub fn is_exhausted(&self, feet: Vec3) -> bool {
        self.stuck.1 >= MOST_TRIES && (feet - self.stuck.0).norm() < 3.0
    }
}
