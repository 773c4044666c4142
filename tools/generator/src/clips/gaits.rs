//! Walk, jog and run. A foot on the ground is fixed in the clip's space, so it cannot slide.

use super::{Clip, figure::Figure};
use crate::{curve::through, mannequin::bones::Side};
use std::f32::consts::TAU;

struct Gait {
    name: &'static str,
    speed: f32,
    /// Seconds for one stride of two steps.
    period: f32,
    /// How far ahead of the hips a foot lands.
    reach: f32,
    /// The heel's lift through the stance, by share of the stride. The last key ends the stance.
    roll: &'static [(f32, f32)],
    /// The swinging foot: share of the stride, height, distance ahead of the hips, heel's lift.
    swing: &'static [[f32; 4]],
    /// The hips' mean height, their bounce, and the share of the stride at which they are lowest.
    hips: [f32; 3],
    lean: f32,
    twist: f32,
    /// The arms' mean swing and its range, then the elbows' mean bend and its range.
    arms: [f32; 4],
    fingers: f32,
    half_track: f32,
}

const GAITS: [Gait; 3] = [
    Gait {
        name: "walk",
        speed: 1.4,
        period: 1.0,
        reach: 0.31,
        roll: &[(0.0, -18.0), (0.1, 0.0), (0.33, 0.0), (0.48, 18.0), (0.6, 52.0)],
        swing: &[[0.7, 0.05, -0.42, 48.0], [0.82, 0.035, -0.03, 12.0], [0.93, 0.025, 0.3, -12.0]],
        hips: [0.951, 0.02, 0.03],
        lean: 3.0,
        twist: 6.0,
        arms: [-3.0, 20.0, 22.0, 10.0],
        fingers: 30.0,
        half_track: 0.085,
    },
    Gait {
        name: "jog",
        speed: 3.2,
        period: 0.7,
        reach: 0.26,
        roll: &[(0.0, -8.0), (0.06, 0.0), (0.15, 3.0), (0.32, 52.0)],
        swing: &[
            [0.46, 0.17, -0.6, 80.0],
            [0.64, 0.22, -0.27, 62.0],
            [0.8, 0.17, 0.2, 14.0],
            [0.92, 0.07, 0.36, -10.0],
        ],
        hips: [0.928, 0.034, 0.14],
        lean: 9.0,
        twist: 8.0,
        arms: [-12.0, 32.0, 82.0, 12.0],
        fingers: 75.0,
        half_track: 0.075,
    },
    Gait {
        name: "run",
        speed: 5.0,
        period: 0.65,
        reach: 0.29,
        roll: &[(0.0, -3.0), (0.04, 0.0), (0.11, 5.0), (0.25, 58.0)],
        swing: &[
            [0.39, 0.26, -0.72, 100.0],
            [0.57, 0.42, -0.38, 95.0],
            [0.75, 0.34, 0.22, 30.0],
            [0.9, 0.13, 0.46, -8.0],
        ],
        hips: [0.922, 0.04, 0.11],
        lean: 14.0,
        twist: 10.0,
        arms: [-8.0, 50.0, 86.0, 18.0],
        fingers: 80.0,
        half_track: 0.07,
    },
];

pub fn clips() -> [Clip; 3] {
    GAITS.map(|gait| Clip::sampled(gait.name, gait.period, |time| gait.figure(time / gait.period)).looping())
}

impl Gait {
    fn stride(&self) -> f32 {
        self.speed * self.period
    }

    /// `phase` is 0 as the left foot lands.
    fn figure(&self, phase: f32) -> Figure {
        let wave = |cycles: f32, peak: f32| (TAU * cycles * (phase - peak)).cos();
        let [height, bounce, lowest] = self.hips;
        let travelled = self.stride() * phase;
        // Positive while the left leg leads. The chest and the arms answer the hips.
        let leading = wave(1.0, -0.08);
        let mut figure = Figure::standing()
            .root(0.0, travelled)
            .hips(height - bounce * wave(2.0, lowest), travelled)
            .sway(0.014 * wave(1.0, 0.2))
            .lean(0.7 * self.lean, 0.5 * self.lean + 0.2 * self.lean * wave(2.0, lowest + 0.06))
            .twist(-self.twist * leading, 2.3 * self.twist * leading)
            .tilt(3.0 * wave(1.0, 0.15), -4.0 * wave(1.0, 0.15))
            .look(3.0 + 1.5 * wave(2.0, lowest + 0.12))
            .track(self.half_track, 2.0)
            .fingers(self.fingers);
        let [swing, swing_range, elbow, elbow_range] = self.arms;
        for (side, delay) in [(Side::Left, 0.0), (Side::Right, 0.5)] {
            let [lift, forward, heel_up] = self.foot(phase - delay);
            // The forearm trails the upper arm.
            let bend = elbow - elbow_range * wave(1.0, delay - 0.02);
            figure = figure.foot(side, lift, forward + delay * self.stride(), heel_up);
            figure = figure.arm(side, swing - swing_range * wave(1.0, delay - 0.08), 11.0, bend);
        }
        figure
    }

    /// The left foot's height, distance and heel lift.
    fn foot(&self, phase: f32) -> [f32; 3] {
        let stance = self.roll.iter().map(|&(share, heel_up)| [share, 0.0, self.reach, heel_up]);
        let swing = self
            .swing
            .iter()
            .map(|&[share, lift, ahead, heel_up]| [share, lift, ahead + share * self.stride(), heel_up]);
        let one_stride = stance.chain(swing);
        let repeated = |stride: f32| {
            one_stride.clone().map(move |key| [key[0] + stride, key[1], key[2] + stride * self.stride(), key[3]])
        };
        let keys: Vec<_> = [-1.0, 0.0, 1.0].into_iter().flat_map(repeated).collect();
        [1, 2, 3].map(|column| through(&keys.iter().map(|key| (key[0], key[column])).collect::<Vec<_>>(), phase))
    }
}
