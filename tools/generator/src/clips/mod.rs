//! The mannequin's clips, authored as key figures.

mod climbs;
mod figure;
mod fists;
mod gaits;
mod getting_up;
mod holds;
mod lows;
mod solve;
mod staggers;
mod stances;
mod sword;
mod transitions;
mod vaults;

use crate::{
    curve::through,
    mannequin::bones::{self, Side},
};
use figure::Figure;
use std::f32::consts::PI;
use traceur::math::{Isometry, Quat, Vec3, smooth_progress};

const POSES_PER_SECOND: f32 = 60.0;

/// Each bone's frame in its parent's.
pub type Pose = [Isometry; bones::COUNT];

pub struct Clip {
    pub name: String,
    pub length: f32,
    pub looped: bool,
    pub poses: Vec<Pose>,
    /// The name, beginning and end of each notify span.
    pub spans: Vec<(&'static str, f32, f32)>,
}

/// Every clip, `idle` first.
pub fn all() -> Vec<Clip> {
    stances::clips()
        .into_iter()
        .chain(gaits::clips())
        .chain(vaults::clips())
        .chain(sword::clips())
        .chain(fists::clips())
        .chain([vaults::speed_vault()])
        .chain(vaults::clips().iter().chain([&vaults::speed_vault()]).map(Clip::mirrored))
        .chain(gaits::side_clips())
        .chain(vaults::down_clips())
        .chain(climbs::clips())
        .chain(holds::clips())
        .chain(lows::clips())
        .chain(staggers::clips())
        .chain(transitions::clips())
        .chain(getting_up::clips())
        .collect()
}

pub fn has_sword(clip: &Clip) -> bool {
    sword::clips().iter().any(|other| other.name == clip.name)
}

impl Clip {
    fn sampled(name: &'static str, length: f32, figure_at: impl Fn(f32) -> Figure) -> Self {
        let intervals = (length * POSES_PER_SECOND).round() as usize;
        let mut poses: Vec<Pose> =
            (0..=intervals).map(|index| solve::pose(&figure_at(length * index as f32 / intervals as f32))).collect();
        // A rotation has two signs, and the engine interpolates through a change of sign.
        for index in 1..poses.len() {
            let before = poses[index - 1];
            for (frame, before) in poses[index].iter_mut().zip(before) {
                if frame.rotation.coords.dot(&before.rotation.coords) < 0.0 {
                    *frame.rotation.as_mut_unchecked() *= -1.0;
                }
            }
        }
        Self { name: name.to_owned(), length, looped: false, poses, spans: Vec::new() }
    }

    fn keyed(name: &'static str, keys: &[(f32, Figure)]) -> Self {
        Self::sampled(name, keys[keys.len() - 1].0, |time| between(keys, time))
    }

    /// An attack is keyed on the spot, and carried forward by bounds: a beginning, an end and a
    /// distance. Both feet are off the ground in the first, so warping can stretch it with no sliding.
    fn attack(name: &'static str, keys: &[(f32, Figure)], bounds: &[[f32; 3]], hits: &[[f32; 2]]) -> Self {
        let windows = hits.iter().map(|&[begin, end]| ("Hit", begin, end));
        let spans: Vec<_> = [("WindUp", 0.0, bounds[0][1])].into_iter().chain(windows).collect();
        Self::bounding(name, keys, bounds).with_spans(&spans)
    }

    /// The foot that is ahead in the direction of travel goes first.
    fn bounding(name: &'static str, keys: &[(f32, Figure)], bounds: &[[f32; 3]]) -> Self {
        const LEAD: f32 = 0.035;
        let figure = |time: f32| {
            bounds.iter().fold(between(keys, time), |figure, &[begin, end, distance]| {
                let travelled = smooth_progress(begin, end, time);
                [(Side::Left, -LEAD * distance.signum()), (Side::Right, LEAD * distance.signum())].into_iter().fold(
                    figure.ahead(distance * travelled),
                    |figure, (side, delay)| {
                        let stepped = smooth_progress(begin + delay, end + delay, time);
                        figure.nudge_foot(
                            side,
                            0.07 * libm::sinf(PI * stepped).abs().sqrt() * f32::from(stepped < 1.0),
                            distance * (stepped - travelled),
                        )
                    },
                )
            })
        };
        Self::sampled(name, keys[keys.len() - 1].0, figure)
    }

    /// The same with left and right exchanged.
    fn mirrored(&self) -> Self {
        let flip = |frame: Isometry| {
            let mut turn = frame.rotation.coords;
            (turn.y, turn.z) = (-turn.y, -turn.z);
            let position = frame.translation.vector.component_mul(&Vec3::new(-1.0, 1.0, 1.0));
            Isometry::from_parts(position.into(), Quat::new_unchecked(turn.into()))
        };
        let other = |name| match name {
            "LeftHand" => "RightHand",
            "RightHand" => "LeftHand",
            name => name,
        };
        Self {
            name: format!("{}_mirrored", self.name),
            poses: self
                .poses
                .iter()
                .map(|pose| std::array::from_fn(|bone| flip(pose[bones::opposite(bone)])))
                .collect(),
            spans: self.spans.iter().map(|&(name, begin, end)| (other(name), begin, end)).collect(),
            ..*self
        }
    }

    fn looping(self) -> Self {
        Self { looped: true, ..self }
    }

    fn with_spans(self, spans: &[(&'static str, f32, f32)]) -> Self {
        Self { spans: spans.to_vec(), ..self }
    }

    pub fn time_of(&self, pose: usize) -> f32 {
        self.length * pose as f32 / (self.poses.len() - 1) as f32
    }
}

fn between(keys: &[(f32, Figure)], time: f32) -> Figure {
    let channel = |index: usize| keys.iter().map(|(time, figure)| (*time, figure.0[index])).collect::<Vec<_>>();
    Figure(std::array::from_fn(|index| through(&channel(index), time)))
}
