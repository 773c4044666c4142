//! The one measure of whether an agent is getting anywhere.

use serde::{Deserialize, Serialize};

/// It is getting on if it gains this many metres, or as many as it should in this many seconds.
const HEADWAY: f32 = 0.3;
const HEADWAY_SECONDS: f32 = 0.18;
/// It tries something else after this many seconds of getting nowhere, and again each time after twice as many.
const FIRST_TRY: f32 = 1.0;
/// After this many it says that it cannot arrive, and leaves its way to others for the second number of them.
const LONGEST_STALL: f32 = 8.5;
const REST: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Headway {
    /// The seconds since it last got on, or since those that it waits for did.
    pub stalled: f32,
    /// The metres that it has gained along its route since.
    gained: f32,
    rests_for: f32,
    /// Whether it has given up since it last got on.
    has_given_up: bool,
}

/// What a stall calls for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remedy {
    TrySomethingElse,
    SayCannotArrive,
}

impl Headway {
    /// Takes note of a step at some speed along its route. `waits_on` is the stall of whoever it is waiting for.
    pub fn note(&mut self, [speed, wanted]: [f32; 2], waits_on: Option<f32>, dt: f32) -> Option<Remedy> {
        if self.rests_for > 0.0 {
            self.rests_for -= dt;
            self.stalled *= f32::from(self.is_resting());
            return None;
        }
        self.gained = (self.gained + speed * dt).max(-HEADWAY);
        if self.gained >= HEADWAY.min(HEADWAY_SECONDS * wanted) {
            *self = Self::default();
            return None;
        }
        let tries = |stalled: f32| ((stalled + FIRST_TRY) / (2.0 * FIRST_TRY)) as u32;
        let before = self.stalled;
        self.stalled = waits_on.map_or(before, |other| other.min(before)) + dt;
        if self.stalled < LONGEST_STALL {
            return (tries(self.stalled) > tries(before)).then_some(Remedy::TrySomethingElse);
        }
        self.rests_for = REST;
        (!std::mem::replace(&mut self.has_given_up, true)).then_some(Remedy::SayCannotArrive)
    }

    /// Whether the try that is due is not the first.
    pub fn is_late(&self) -> bool {
        self.stalled > 2.0 * FIRST_TRY
    }

    /// Whether it has just given up.
    pub fn is_resting(&self) -> bool {
        self.rests_for > 0.0
    }

    /// It has another destination, and will say so again if it cannot get there.
    pub fn set_out_anew(&mut self) {
        self.has_given_up = false;
    }
}
