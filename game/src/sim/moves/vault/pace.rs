//! The speed of a running vault over the ground. As in a captured one, the take-off brakes it, it sails over, and it
//! gathers again on the way down.

use serde::{Deserialize, Serialize};

/// The slowest run-up that is carried through, in metres a second.
const SLOWEST: f32 = 2.5;
/// The mean and the last speed, as shares of the first.
const MEAN: f32 = 0.72;
const LAST: f32 = 0.86;
/// The shares of its time in which it brakes, and in which it gathers.
const BRAKING: f32 = 0.26;
const GATHERING: f32 = 0.3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Pace {
    pub seconds: f32,
    /// At the take-off, over the top, and at the landing.
    pub speeds: [f32; 3],
}

impl Pace {
    pub fn of(speed: f32, distance: f32) -> Option<Self> {
        // Much under three quarters of a second a vault has no weight, but a sprinter cannot be held back that long.
        let seconds = (distance / (MEAN * speed)).clamp(0.75, 1.15).min(distance / (0.5 * speed));
        let ends = (BRAKING * speed + GATHERING * LAST * speed) / 2.0;
        let middle = (distance / seconds - ends) / (1.0 - (BRAKING + GATHERING) / 2.0);
        (speed >= SLOWEST && distance > 0.0).then_some(Self { seconds, speeds: [speed, middle, LAST * speed] })
    }

    /// How far it has gone after some seconds.
    pub fn distance(&self, elapsed: f32) -> f32 {
        let [first, middle, last] = self.speeds;
        let ramp = |start: f32, length: f32| {
            let within = (elapsed - start).clamp(0.0, length);
            within * within / (2.0 * length) + (elapsed - start - length).max(0.0)
        };
        first * elapsed
            + (middle - first) * ramp(0.0, BRAKING * self.seconds)
            + (last - middle) * ramp((1.0 - GATHERING) * self.seconds, GATHERING * self.seconds)
    }
}

/// The point of a range at which a function that never falls reaches a value.
pub(super) fn solve(mut range: [f32; 2], value: f32, function: impl Fn(f32) -> f32) -> f32 {
    for _ in 0..18 {
        let middle = (range[0] + range[1]) / 2.0;
        range[usize::from(function(middle) >= value)] = middle;
    }
    range[1]
}
