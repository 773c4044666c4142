//! Cuts the engine's time into steps of one length.

use serde::{Deserialize, Serialize};

/// A tick that is within this share of a step of some whole steps is those.
const ROUNDING: f64 = 1e-3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// The share of a step that has passed since the last.
    owed: f64,
    /// The game's seconds since the last tick that had steps, and between that and the one before.
    since_steps: f32,
    last_span: Option<f32>,
    /// The length of the last tick, in steps.
    tick_length: f32,
}

/// What is due in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DueSteps {
    pub count: u32,
    /// See [`Inputs::time_scale`].
    pub time_scale: f32,
    /// The game's seconds since the last tick that had steps.
    pub span: f32,
    /// See [`Motion`](crate::Motion).
    pub engine_paces: Option<[f32; 2]>,
}

impl Clock {
    /// `dt` is in the game's seconds, of which `rate` pass in each of the engine's. Slow motion makes the steps shorter
    /// and not fewer, so that it is as smooth as any other.
    pub fn advance(&mut self, dt: f32, rate: f32, step_seconds: f32) -> DueSteps {
        let time_scale = rate.min(1.0);
        self.tick_length = dt / time_scale / step_seconds;
        self.owed += f64::from(self.tick_length);
        let count = (self.owed + ROUNDING).floor();
        self.owed = Some(self.owed - count).filter(|left| left.abs() > ROUNDING).unwrap_or(0.0);
        self.since_steps += dt;
        let (span, mut engine_paces) = (self.since_steps, None);
        if count > 0.0 {
            let spans = [span, self.last_span.replace(span).unwrap_or(span)];
            let paces = spans.map(|span| count as f32 * step_seconds * time_scale / span);
            engine_paces = Some(paces).filter(|paces| paces.iter().any(|pace| (pace - 1.0).abs() > ROUNDING as f32));
            self.since_steps = 0.0;
        }
        DueSteps { count: count as u32, time_scale, span, engine_paces }
    }

    /// How much of the time to the next steps has passed, when `share` of the next tick has.
    pub fn share_of_step(&self, share: f32) -> f32 {
        let has_step_in_each_tick = f64::from(self.tick_length) > 1.0 - ROUNDING;
        if has_step_in_each_tick { share } else { (self.owed as f32 + share * self.tick_length).min(1.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_in(ticks: impl IntoIterator<Item = f32>, rate: f32) -> Vec<u32> {
        let mut clock = Clock::default();
        ticks.into_iter().map(|dt| clock.advance(dt * rate, rate, 1.0 / 60.0).count).collect()
    }

    #[test]
    fn ticks_of_one_step_have_one_each_for_hours_and_after_a_hitch() {
        let steps = steps_in([0.27].into_iter().chain(std::iter::repeat_n(1.0 / 60.0, 1_000_000)), 1.0);
        assert_eq!(steps[0], 16);
        assert!(steps[1..].iter().all(|&count| count == 1));
    }

    #[test]
    fn no_time_is_lost_at_any_tick_rate() {
        for hz in [7, 10, 45, 50, 59, 75, 144, 240, 1000] {
            assert_eq!(steps_in(vec![1.0 / hz as f32; 10 * hz], 1.0).iter().sum::<u32>(), 600, "{hz} Hz");
        }
    }

    #[test]
    fn slow_motion_has_a_step_in_each_tick_and_fast_motion_has_more() {
        assert_eq!(steps_in([1.0 / 60.0; 3], 0.1), [1, 1, 1]);
        assert_eq!(steps_in([1.0 / 60.0; 4], 2.5), [2, 3, 2, 3]);
    }
}
