//! A clip, sampled into evenly spaced poses with its root motion taken out.

use super::{Pose, Posed, Print, Skeleton, Sole, Span};
use crate::{
    math::{Isometry, Vec3, flat, mix_frames, mix_rotations},
    sim::Fault,
};
use std::{
    fmt,
    ops::Range,
    sync::{Arc, LazyLock},
};

pub(crate) const POSES_PER_SECOND: f32 = 60.0;
/// In seconds. Every bone is kept for every pose, so a longer one is refused.
pub const LONGEST_CLIP: f32 = 600.0;

/// A model may have many clips that are never played, so each is sampled when it is first needed.
pub(crate) struct LazySamples(LazyLock<Samples, Box<dyn FnOnce() -> Samples + Send>>);

impl LazySamples {
    /// `poses` gives two or more, evenly spaced from the start of the clip to its end.
    pub fn new(
        skeleton: &Skeleton,
        soles: &[Sole; 2],
        poses: impl FnOnce(&Skeleton) -> Vec<Pose> + Send + 'static,
    ) -> Self {
        let (skeleton, soles) = (skeleton.clone(), *soles);
        Self(LazyLock::new(Box::new(move || Samples::of(poses(&skeleton), &skeleton, &soles))))
    }
}

impl fmt::Debug for LazySamples {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("LazySamples")
    }
}

struct Samples {
    poses: Vec<Pose>,
    /// The root's travel since the clip began, in the body's frame.
    travel: Vec<Vec3>,
    /// The feet, in the body's frame.
    prints: Vec<[Print; 2]>,
}

/// A clip that is ready to play on one skeleton.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Its name in the Animation Player.
    pub name: String,
    /// Its length in seconds.
    pub length: f32,
    /// Its notify spans, by their beginnings.
    pub spans: Vec<Span>,
    pub(crate) signals: Vec<String>,
    pub(crate) samples: Arc<LazySamples>,
}

impl Clip {
    /// Stands in for a clip that is missing.
    pub(crate) fn still(skeleton: &Skeleton, soles: &[Sole; 2]) -> Self {
        let samples = LazySamples::new(skeleton, soles, |skeleton| vec![skeleton.rest.clone(); 2]);
        Self { name: String::new(), length: 1.0, spans: Vec::new(), signals: Vec::new(), samples: Arc::new(samples) }
    }

    /// A copy that has been sampled, so that playing it holds nothing up.
    pub(crate) fn sampled(&self) -> Self {
        LazyLock::force(&self.samples.0);
        self.clone()
    }

    /// Sets `pose` to the pose at a time.
    pub fn pose(&self, time: f32, pose: &mut Pose) {
        let (index, share) = self.locate(time);
        pose.set(&self.samples.0.poses[index].0);
        pose.blend(&self.samples.0.poses[index + 1].0, share);
    }

    /// Its pose at a time, for a body that stands at the origin.
    pub(crate) fn posed(&self, skeleton: &Skeleton, time: f32) -> Posed {
        let mut posed = Posed::default();
        self.pose(time, &mut posed.pose);
        posed.locate(skeleton, &Isometry::identity());
        posed
    }

    /// Moves `pose` toward the pose at a time.
    pub fn blend_into(&self, time: f32, weight: f32, pose: &mut Pose) {
        if weight >= 1e-3 {
            self.blend_bones_into(time, weight, 0..usize::MAX, pose);
        }
    }

    /// Moves some bones of `pose` toward the pose at a time.
    pub(crate) fn blend_bones_into(&self, time: f32, weight: f32, bones: Range<usize>, pose: &mut Pose) {
        let ((index, between), poses) = (self.locate(time), &self.samples.0.poses);
        let all = pose.0.iter_mut().zip(poses[index].0.iter().zip(&poses[index + 1].0));
        for (bone, (before, after)) in all.take(bones.end).skip(bones.start) {
            *bone = mix_frames(bone, &mix_frames(before, after, between), weight);
        }
    }

    /// Adds to some bones of `pose` a share of how they have turned and moved since the clip began.
    pub(crate) fn add_to(&self, time: f32, share: f32, bones: Range<usize>, pose: &mut Pose) {
        let ((index, between), poses) = (self.locate(time), &self.samples.0.poses);
        for bone in bones {
            let now = mix_frames(&poses[index].0[bone], &poses[index + 1].0[bone], between);
            let (first, own) = (&poses[0].0[bone], &mut pose.0[bone]);
            own.rotation =
                mix_rotations(&own.rotation, &(now.rotation * first.rotation.inverse() * own.rotation), share);
            own.translation.vector += (now.translation.vector - first.translation.vector) * share;
        }
    }

    /// The root's travel from the start of the clip to a time.
    pub fn root(&self, time: f32) -> Vec3 {
        let (index, share) = self.locate(time);
        self.samples.0.travel[index].lerp(&self.samples.0.travel[index + 1], share)
    }

    pub(super) fn prints(&self, time: f32) -> [Print; 2] {
        let ((index, share), prints) = (self.locate(time), &self.samples.0.prints);
        [0, 1].map(|foot| prints[index][foot].mix(prints[index + 1][foot], share))
    }

    /// How far the whole clip travels over the ground.
    pub fn stride(&self) -> f32 {
        flat(self.root(self.length)).norm()
    }

    /// The first span of a name, or what is wrong with its signals.
    pub fn span(&self, name: &str) -> Result<&Span, Fault> {
        self.spans.iter().find(|span| span.name == name).ok_or_else(|| {
            let clip = self.name.clone();
            let mut pair = ["begin", "end"].map(|edge| format!("{name}.{edge}")).into_iter();
            match pair.find(|signal| !self.signals.contains(signal)) {
                Some(signal) => Fault::MissingSignal { clip, signal },
                None => Fault::SignalOrder { clip, rule: "put each span's begin before its end" },
            }
        })
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples) && (&self.name, &self.spans) == (&other.name, &other.spans)
    }

    fn locate(&self, time: f32) -> (usize, f32) {
        let intervals = self.samples.0.poses.len() - 1;
        let position = (time / self.length).clamp(0.0, 1.0) * intervals as f32;
        let index = (position as usize).min(intervals - 1);
        (index, position - index as f32)
    }
}

impl Samples {
    fn of(mut poses: Vec<Pose>, skeleton: &Skeleton, soles: &[Sole; 2]) -> Self {
        let origin = poses[0].0[0].translation.vector;
        let take_travel = |pose: &mut Pose| {
            let root = std::mem::replace(&mut pose.0[0].translation, skeleton.rest.0[0].translation);
            skeleton.mount.rotation * (root.vector - origin)
        };
        let (travel, mut posed) = (poses.iter_mut().map(take_travel).collect(), Posed::default());
        let prints = poses.iter().map(|pose| {
            posed.pose.set(&pose.0);
            posed.locate(skeleton, &Isometry::identity());
            soles.map(|sole| sole.print(posed.frame(sole.leg.end)))
        });
        Self { travel, prints: prints.collect(), poses }
    }
}
