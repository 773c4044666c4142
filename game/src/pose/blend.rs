//! The one blend for every change of clip. It is a dead blend: what was shown carries on as it was moving, slows down,
//! and gives way to the new clip. It needs nothing of the old clip, so any change can interrupt any other.

use crate::{
    math::{Quat, mix_frames, smooth_progress},
    sim::clips::{Pose, Rig},
};
use serde::{Deserialize, Serialize};

/// How fast the old motion dies away, per second. Much less would swing a knee past straight.
const DAMPING: f32 = 22.0;
/// The arms have furthest to swing, so they take this many times as long.
const FOLLOW_THROUGH: f32 = 1.6;

/// The last two poses that were shown, and the seconds between them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Trail {
    poses: [Pose; 2],
    interval: f32,
}

/// What a blend is leaving.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Leaving {
    trail: Trail,
    elapsed: f32,
    seconds: f32,
    /// The turn that each bone last had left to make. It keeps to that way round, though the other may become shorter.
    turns: Vec<Quat>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Blend {
    shown: Trail,
    leaving: Option<Leaving>,
}

impl Blend {
    pub fn begin(&mut self, seconds: f32) {
        let bones = self.shown.poses[0].0.len();
        let leaving =
            || Leaving { trail: self.shown.clone(), elapsed: 0.0, seconds, turns: vec![Quat::identity(); bones] };
        self.leaving = (bones > 0).then(leaving);
    }

    /// Lets some seconds more go by.
    pub fn hurry(&mut self, seconds: f32) {
        self.leaving.iter_mut().for_each(|leaving| leaving.elapsed += seconds);
    }

    /// Says whether it changed the pose.
    pub fn apply(&mut self, rig: &Rig, pose: &mut Pose, dt: f32) -> bool {
        self.leaving.take_if(|leaving| leaving.elapsed + dt >= FOLLOW_THROUGH * leaving.seconds);
        let Some(Leaving { trail, elapsed, seconds, turns }) = &mut self.leaving else { return false };
        *elapsed += dt;
        let ahead = 1.0 + (1.0 - libm::expf(-DAMPING * *elapsed)) / (DAMPING * trail.interval.max(1e-3));
        let shares = [1.0, FOLLOW_THROUGH].map(|times| smooth_progress(0.0, times * *seconds, *elapsed));
        let arms = rig.arms.map(|arm| arm.upper..rig.skeleton.bones[arm.upper].end);
        let coasting =
            trail.poses[0].0.iter().zip(&trail.poses[1].0).map(|(before, last)| mix_frames(before, last, ahead));
        for (index, ((bone, old), turn)) in pose.0.iter_mut().zip(coasting).zip(turns).enumerate() {
            let share = shares[usize::from(arms.iter().any(|arm| arm.contains(&index)))];
            let left = *(old.rotation.inverse() * bone.rotation);
            *turn = Quat::new_unchecked(left * left.dot(turn).signum());
            let part = Quat::try_new(Quat::identity().lerp(turn, share), 1e-3).unwrap_or(*turn);
            bone.translation.vector = old.translation.vector.lerp(&bone.translation.vector, share);
            bone.rotation = old.rotation * part;
        }
        true
    }

    /// The last two poses and the seconds between them, once there has been one.
    pub fn shown(&self) -> Option<([&Pose; 2], f32)> {
        let [before, last] = &self.shown.poses;
        (!last.0.is_empty())
            .then_some(([if before.0.len() == last.0.len() { before } else { last }, last], self.shown.interval))
    }

    /// The next pose goes on from the last by itself.
    pub fn skip(&mut self) {
        self.leaving = None;
    }

    pub fn remember(&mut self, pose: &Pose, dt: f32) {
        self.shown.poses.swap(0, 1);
        self.shown.poses[1].set(&pose.0);
        self.shown.interval = dt;
    }
}
