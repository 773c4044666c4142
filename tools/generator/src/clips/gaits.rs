//! Walk, jog and run, and the gaits to the side and back. A foot on the ground is fixed in the clip's space, so it cannot slide.

use super::{
    Clip,
    figure::{Control, Figure},
};
use crate::{curve::through, mannequin::bones::Side};
use std::f32::consts::{PI, TAU};
use traceur::math::{Vec3, forward, left_of, smooth_progress};

#[derive(Clone, Copy)]
struct Gait {
    name: &'static str,
    /// How far to the left it goes, and how far its legs are turned that way, in degrees.
    heading: [f32; 2],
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
    /// How far the hips are behind the root, so that a deep lean keeps the head over it.
    behind: f32,
}

const GAITS: [Gait; 3] = [
    Gait {
        name: "walk",
        heading: [0.0; 2],
        speed: 1.4,
        period: 1.0,
        reach: 0.31,
        roll: &[(0.0, -18.0), (0.1, 0.0), (0.33, 0.0), (0.48, 18.0), (0.6, 52.0)],
        swing: &[[0.7, 0.07, -0.42, 58.0], [0.82, 0.06, -0.03, 22.0], [0.93, 0.035, 0.31, -12.0]],
        hips: [0.944, 0.022, 0.05],
        lean: 6.0,
        twist: 8.0,
        arms: [-3.0, 23.0, 28.0, 13.0],
        fingers: 30.0,
        half_track: 0.085,
        behind: 0.0,
    },
    Gait {
        name: "jog",
        heading: [0.0; 2],
        speed: 3.2,
        period: 0.7,
        reach: 0.26,
        roll: &[(0.0, -8.0), (0.06, 0.0), (0.15, 3.0), (0.32, 52.0)],
        swing: &[
            [0.46, 0.22, -0.68, 92.0],
            [0.64, 0.29, -0.33, 76.0],
            [0.8, 0.21, 0.23, 16.0],
            [0.92, 0.08, 0.42, -14.0],
        ],
        hips: [0.92, 0.044, 0.14],
        lean: 15.0,
        twist: 11.0,
        arms: [-14.0, 40.0, 88.0, 8.0],
        fingers: 75.0,
        half_track: 0.075,
        behind: 0.0,
    },
    Gait {
        name: "run",
        heading: [0.0; 2],
        speed: 5.0,
        period: 0.65,
        reach: 0.29,
        roll: &[(0.0, -3.0), (0.04, 0.0), (0.11, 5.0), (0.25, 58.0)],
        swing: &[
            [0.39, 0.3, -0.82, 112.0],
            [0.57, 0.45, -0.46, 102.0],
            [0.75, 0.33, 0.22, 30.0],
            [0.9, 0.13, 0.5, -12.0],
        ],
        hips: [0.908, 0.05, 0.11],
        lean: 22.0,
        twist: 13.0,
        arms: [-12.0, 54.0, 90.0, 10.0],
        fingers: 80.0,
        half_track: 0.07,
        behind: 0.0,
    },
];

/// The feet part and close, and never cross.
const SIDE_STEP: Gait = Gait {
    name: "walk_left",
    heading: [90.0, 8.0],
    speed: 1.1,
    period: 0.66,
    reach: 0.2,
    roll: &[(0.0, 12.0), (0.1, 0.0), (0.4, 0.0), (0.55, 18.0)],
    swing: &[[0.66, 0.05, -0.2, 20.0], [0.78, 0.07, 0.0, 16.0], [0.9, 0.045, 0.19, 14.0]],
    hips: [0.925, 0.012, 0.1],
    lean: 6.0,
    twist: 2.0,
    arms: [4.0, 5.0, 42.0, 4.0],
    fingers: 40.0,
    half_track: 0.25,
    behind: 0.0,
};

/// The hips open toward the way that it goes, and the legs cross over, while the chest stays square.
const CROSSOVER: Gait = Gait {
    name: "jog_left",
    heading: [90.0, 62.0],
    speed: 4.4,
    period: 0.62,
    lean: 7.0,
    twist: 5.0,
    arms: [-4.0, 26.0, 84.0, 10.0],
    ..GAITS[2]
};

/// Backward, a foot lands on its toes and leaves from its heel.
const BACK: [Gait; 2] = [
    Gait {
        name: "walk_back",
        heading: [180.0, 0.0],
        speed: 1.2,
        period: 0.9,
        reach: 0.34,
        roll: &[(0.0, 34.0), (0.16, 4.0), (0.3, 0.0), (0.48, 0.0), (0.6, -10.0)],
        swing: &[[0.7, 0.035, -0.27, -4.0], [0.82, 0.06, 0.04, 22.0], [0.93, 0.035, 0.32, 36.0]],
        hips: [0.935, 0.012, 0.08],
        lean: 6.0,
        twist: -4.0,
        arms: [2.0, -11.0, 30.0, -5.0],
        fingers: 35.0,
        half_track: 0.1,
        behind: 0.0,
    },
    Gait {
        name: "jog_back",
        heading: [180.0, 0.0],
        speed: 3.6,
        period: 0.56,
        reach: 0.36,
        roll: &[(0.0, 42.0), (0.12, 14.0), (0.22, 6.0), (0.33, 4.0)],
        swing: &[[0.46, 0.09, -0.38, 4.0], [0.66, 0.2, -0.02, 44.0], [0.88, 0.13, 0.46, 62.0]],
        hips: [0.905, 0.022, 0.15],
        lean: 12.0,
        twist: -5.0,
        arms: [0.0, -24.0, 84.0, -8.0],
        fingers: 70.0,
        half_track: 0.1,
        behind: 0.0,
    },
];

pub fn clips() -> [Clip; 3] {
    GAITS.map(Gait::clip)
}

pub fn side_clips() -> [Clip; 6] {
    let to_right = |gait: Gait, name| Gait { name, heading: gait.heading.map(|angle| -angle), ..gait };
    [SIDE_STEP, CROSSOVER, BACK[0], BACK[1], to_right(SIDE_STEP, "walk_right"), to_right(CROSSOVER, "jog_right")]
        .map(Gait::clip)
}

pub fn crouch_walk() -> Clip {
    let gait = Gait {
        name: "crouch_walk",
        speed: 2.0,
        period: 0.72,
        reach: 0.1,
        roll: &[(0.0, -10.0), (0.08, 0.0), (0.26, 4.0), (0.4, 30.0), (0.52, 58.0)],
        swing: &[[0.64, 0.07, -0.6, 66.0], [0.78, 0.09, -0.26, 34.0], [0.92, 0.045, 0.1, -6.0]],
        hips: [0.6, 0.012, 0.08],
        lean: 54.0,
        twist: 5.0,
        arms: [34.0, 18.0, 74.0, 8.0],
        fingers: 50.0,
        half_track: 0.12,
        behind: 0.24,
        ..GAITS[0]
    };
    gait.clip()
}

/// Where a limb is that holds still for a share of each stride, from some phase on, and how far it is lifted, from 0 to 1.
/// Half way through a hold it is level with a root that goes one stride in each.
pub fn held_then_moved(phase: f32, holds_from: f32, share: f32, stride: f32) -> (f32, f32) {
    let since = phase - holds_from;
    let moved = smooth_progress(share, 1.0, since.rem_euclid(1.0));
    ((since.floor() + holds_from + share / 2.0 + moved) * stride, libm::sinf(PI * moved))
}

impl Gait {
    fn clip(self) -> Clip {
        Clip::sampled(self.name, self.period, |time| self.figure(time / self.period)).looping()
    }

    fn stride(&self) -> f32 {
        self.speed * self.period
    }

    /// `phase` is 0 as the left foot lands.
    fn figure(&self, phase: f32) -> Figure {
        let wave = |cycles: f32, peak: f32| libm::cosf(TAU * cycles * (phase - peak));
        let [height, bounce, lowest] = self.hips;
        let ([_, legs], along) = (self.heading, forward(self.heading[0].to_radians()));
        let (travelled, across) = (along * self.stride() * phase, left_of(forward(legs.to_radians())));
        let hips = travelled - along * self.behind
            + across * 0.014 * wave(1.0, 0.2)
            + Vec3::y() * (height - bounce * wave(2.0, lowest));
        // Positive while the left leg leads. The chest and the arms answer the hips.
        let leading = wave(1.0, -0.08);
        let mut figure = Figure::standing()
            .set(Control::Root, Side::Left, travelled.into())
            .set(Control::Hips, Side::Left, hips.into())
            .lean(0.7 * self.lean, 0.5 * self.lean + 0.2 * self.lean * wave(2.0, lowest + 0.06))
            .twist(0.85 * legs - self.twist * leading, 2.3 * self.twist * leading - 0.75 * legs)
            .tilt(3.0 * wave(1.0, 0.15), -4.0 * wave(1.0, 0.15))
            .look(3.0 + 0.35 * self.lean + 1.5 * wave(2.0, lowest + 0.12))
            .fingers(self.fingers);
        let [swing, swing_range, elbow, elbow_range] = self.arms;
        for (side, delay) in [(Side::Left, 0.0), (Side::Right, 0.5)] {
            let [lift, ahead, heel_up] = self.foot(phase - delay);
            // The forearm trails the upper arm.
            let bend = elbow - elbow_range * wave(1.0, delay - 0.02);
            let foot = along * (ahead + delay * self.stride()) + across * self.half_track * side.sign();
            figure = figure.kick(side, (foot + Vec3::y() * lift).into(), heel_up);
            figure = figure.point_leg(side, legs + 7.0 * side.sign(), 0.55 * legs + 2.0 * side.sign());
            figure = figure.arm(side, swing - swing_range * wave(1.0, delay - 0.08), 10.0 + 0.3 * self.lean, bend);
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
