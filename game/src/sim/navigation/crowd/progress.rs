//! The one measure of whether an agent is getting anywhere.

use crate::math::Vec3;
use serde::{Deserialize, Serialize};

/// It is getting on if it gains this many metres, or as many as it should in this many seconds.
const HEADWAY: f32 = 0.3;
const HEADWAY_SECONDS: f32 = 0.18;
/// It has left a place once it is this many metres from there, or as many as it should go in this many seconds.
const ELSEWHERE: f32 = 2.0;
const ELSEWHERE_SECONDS: f32 = 1.5;
/// It tries something else after this many seconds of getting nowhere, and again each time after twice as many.
const FIRST_TRY: f32 = 1.0;
/// After this many in one place it says that it cannot arrive, and leaves its way to others for the second number of them.
const LONGEST_STALL: f32 = 9.0;
const REST: f32 = 1.0;
/// It remembers where it was in each of so many seconds.
const REMEMBERED: usize = LONGEST_STALL as usize;

/// For how many seconds somebody has got nowhere, or those that it waits for have, if that is less.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stall {
    /// Since it last gained a step along its route.
    pub brief: f32,
    /// Since it was last somewhere else. Being jostled to and fro gains steps, but leads nowhere.
    pub lasting: f32,
}

impl Stall {
    pub fn least(self, other: Self) -> Self {
        Self { brief: self.brief.min(other.brief), lasting: self.lasting.min(other.lasting) }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Headway {
    pub stall: Stall,
    /// The metres that it has gained along its route in the brief stall.
    gained: f32,
    /// Where it was a second apart, the latest first, and the seconds until it next notes that.
    places: [Vec3; REMEMBERED],
    next_place_in: f32,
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
    pub fn note(&mut self, feet: Vec3, [speed, wanted]: [f32; 2], waits_on: Option<Stall>, dt: f32) -> Option<Remedy> {
        if self.is_resting() {
            self.rests_for -= dt;
            if !self.is_resting() {
                *self = Self { has_given_up: self.has_given_up, ..Self::default() };
            }
            return None;
        }
        let before = self.stall;
        let Stall { brief, lasting } = waits_on.map_or(before, |other| other.least(before));
        self.stall = Stall { brief: brief + dt, lasting: lasting + dt };
        self.note_place(feet, ELSEWHERE.min(ELSEWHERE_SECONDS * wanted), dt);
        self.gained = (self.gained + speed * dt).max(-HEADWAY);
        if self.gained >= HEADWAY.min(HEADWAY_SECONDS * wanted) {
            (self.stall.brief, self.gained, self.has_given_up) = (0.0, 0.0, false);
        }
        if self.stall.brief.max(self.stall.lasting) < LONGEST_STALL {
            let tries = |stall: Stall| ((stall.brief + FIRST_TRY) / (2.0 * FIRST_TRY)) as u32;
            return (tries(self.stall) > tries(before)).then_some(Remedy::TrySomethingElse);
        }
        self.rests_for = REST;
        (!std::mem::replace(&mut self.has_given_up, true)).then_some(Remedy::SayCannotArrive)
    }

    /// Takes note of a step in the air, where it can do nothing about a stall. Hopping on the spot leads nowhere either.
    pub fn note_flight(&mut self, feet: Vec3, wanted: f32, dt: f32) {
        if self.stall.lasting > 0.0 && !self.is_resting() {
            self.stall.lasting += dt;
            self.note_place(feet, ELSEWHERE.min(ELSEWHERE_SECONDS * wanted), dt);
        }
    }

    fn note_place(&mut self, feet: Vec3, elsewhere: f32, dt: f32) {
        self.next_place_in -= dt;
        if self.next_place_in > 0.0 {
            return;
        }
        let mut of_this_stall = self.places.iter().take(self.stall.lasting as usize);
        if let Some(seconds_ago) = of_this_stall.position(|place| (place - feet).norm() > elsewhere) {
            self.stall.lasting = seconds_ago as f32 + 1.0;
        }
        self.places.rotate_right(1);
        (self.places[0], self.next_place_in) = (feet, self.next_place_in + 1.0);
    }

    /// Whether the try that is due is not the first.
    pub fn is_late(&self) -> bool {
        self.stall.brief > 2.0 * FIRST_TRY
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

    /// When one who wants to go at some speed gives up, if it does in a minute. The one ahead of it shuffles all the time.
    fn gives_up_at(wanted: f32, speed_at: impl Fn(f32) -> f32) -> Option<f32> {
        let (mut headway, mut feet) = (Headway::default(), Vec3::new(50.0, 0.0, 0.0));
        (0..600u16).map(|step| f32::from(step) / 10.0).find(|&time| {
            feet.z += speed_at(time) * 0.1;
            let ahead = Stall { brief: 0.0, lasting: time };
            headway.note(feet, [speed_at(time), wanted], Some(ahead), 0.1) == Some(Remedy::SayCannotArrive)
        })
    }

    #[test]
    fn a_shuffle_does_not_put_off_giving_up_and_a_run_does() {
        let for_a_while =
            |speed: f32, seconds: f32| move |time: f32| speed * f32::from((4.0..4.0 + seconds).contains(&time));
        assert!(gives_up_at(3.5, for_a_while(0.8, 0.5)).is_some_and(|time| (8.5..9.5).contains(&time)));
        assert!(gives_up_at(3.5, for_a_while(3.5, 1.0)).is_some_and(|time| (12.5..14.0).contains(&time)));
    }

    #[test]
    fn time_spent_hopping_on_the_spot_counts() {
        let (mut headway, feet) = (Headway::default(), Vec3::x());
        let gives_up_at = (0..200u8).find(|step| {
            if step % 20 >= 10 {
                headway.note_flight(feet + Vec3::y(), 3.5, 0.1);
                return false;
            }
            headway.note(feet, [0.0, 3.5], None, 0.1) == Some(Remedy::SayCannotArrive)
        });
        assert!(gives_up_at.is_some_and(|step| (88..=101).contains(&step)), "{gives_up_at:?}");
    }

    #[test]
    fn one_who_is_jostled_to_and_fro_gives_up_and_a_slow_walker_does_not() {
        assert!(gives_up_at(3.5, |time| 1.5 * libm::cosf(2.0 * time)).is_some_and(|time| time < 9.5));
        assert_eq!(gives_up_at(3.5, |_| 0.4), None);
        assert_eq!(gives_up_at(0.1, |_| 0.1), None);
    }
}
