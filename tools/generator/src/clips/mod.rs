//! The mannequin's clips, authored as key figures.

mod figure;
mod gaits;
mod solve;
mod stances;
mod vaults;

use crate::{curve::through, mannequin::bones};
use figure::Figure;
use traceur::internal::math::Frame;

const POSES_PER_SECOND: f32 = 60.0;

/// Each bone's frame in its parent's.
pub type Pose = [Frame; bones::COUNT];

pub struct Clip {
    pub name: &'static str,
    pub length: f32,
    pub looped: bool,
    pub poses: Vec<Pose>,
    /// The name, beginning and end of each notify span.
    pub spans: Vec<(&'static str, f32, f32)>,
}

/// Every clip, `idle` first.
pub fn all() -> Vec<Clip> {
    stances::clips().into_iter().chain(gaits::clips()).chain(vaults::clips()).collect()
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
        Self { name, length, looped: false, poses, spans: Vec::new() }
    }

    fn keyed(name: &'static str, keys: &[(f32, Figure)]) -> Self {
        Self::sampled(name, keys[keys.len() - 1].0, |time| {
            let channel = |index: usize| keys.iter().map(|(time, figure)| (*time, figure.0[index])).collect::<Vec<_>>();
            Figure(std::array::from_fn(|index| through(&channel(index), time)))
        })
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
