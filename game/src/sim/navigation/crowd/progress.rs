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
/// Getting on makes up for as long a stall as that way would take at this share of its speed.
const CREEPING: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Headway {
    /// The seconds since it last got on, or since those that it waits for did.
    pub stalled: f32,
    /// The metres that it has gained along its route since.
    gained: f32,
    /// The seconds of earlier stalls that it has not made up for. A shuffle in a jam is no new start.
    arrears: f32,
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
            let arrears = (self.arrears + self.stalled - self.gained / (CREEPING * wanted)).max(0.0);
            *self = Self { arrears, ..Self::default() };
            return None;
        }
        let tries = |stalled: f32| ((stalled + FIRST_TRY) / (2.0 * FIRST_TRY)) as u32;
        let before = self.stalled;
        self.stalled = waits_on.map_or(before, |other| other.min(before)) + dt;
        self.arrears *= f32::from(self.stalled > before);
        if self.stalled + self.arrears < LONGEST_STALL {
            return (tries(self.stalled) > tries(before)).then_some(Remedy::TrySomethingElse);
        }
        (self.rests_for, self.arrears) = (REST, 0.0);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// When one who wants to go at 3.5 m/s gives up, if it does in a minute.
    fn gives_up_at(speed_at: impl Fn(f32) -> f32) -> Option<f32> {
        let (mut headway, mut times) = (Headway::default(), (0..600u16).map(|step| f32::from(step) / 10.0));
        times.find(|&time| headway.note([speed_at(time), 3.5], None, 0.1) == Some(Remedy::SayCannotArrive))
    }

    #[test]
    fn a_shuffle_does_not_put_off_giving_up_and_a_run_does() {
        let for_a_while =
            |speed: f32, seconds: f32| move |time: f32| speed * f32::from((4.0..4.0 + seconds).contains(&time));
        assert!(gives_up_at(for_a_while(0.8, 0.5)).is_some_and(|time| (8.5..9.5).contains(&time)));
        assert!(gives_up_at(for_a_while(3.5, 1.0)).is_some_and(|time| (13.0..14.0).contains(&time)));
        assert_eq!(gives_up_at(|_| 0.7), None);
    }
}
