//! A clip, sampled into evenly spaced poses with its root motion taken out.

use super::{Pose, Posed, Print, Skeleton, Sole, Span, spans_of_signals};
use crate::{
    math::{Isometry, Vec3, flat, is_finite, mix_frames, mix_rotations},
    sim::Fault,
};
use fyrox::{
    core::Uuid,
    generic_animation::value::{TrackValue, ValueBinding},
    scene::animation::Animation,
};
use std::{collections::HashMap, ops::Range, sync::Arc};

const POSES_PER_SECOND: f32 = 60.0;
/// In seconds. Every bone is kept for every pose, so a longer one is refused.
pub const LONGEST_CLIP: f32 = 600.0;

#[derive(Debug)]
struct Samples {
    poses: Vec<Pose>,
    /// The root's travel since the clip began, in the body's frame.
    travel: Vec<Vec3>,
    /// The feet, in the body's frame.
    prints: Vec<[Print; 2]>,
}

/// Lets characters of one model share their samples.
#[derive(Clone, Debug, Default)]
pub struct ClipCache(HashMap<ClipKey, Arc<Samples>>);

/// The tracks, the bits of the time slice and of the model's scale, the number of bones, and which are the feet and toes.
type ClipKey = (Uuid, [u32; 3], usize, [(usize, Option<usize>); 2]);

/// A clip that is ready to play on one skeleton.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Its name in the Animation Player.
    pub name: String,
    /// Its length in seconds.
    pub length: f32,
    /// Its notify spans, by their beginnings.
    pub spans: Vec<Span>,
    signals: Vec<String>,
    samples: Arc<Samples>,
}

impl Clip {
    pub(super) fn read(animation: &Animation, skeleton: &Skeleton, soles: &[Sole; 2], cache: &mut ClipCache) -> Self {
        let slice = animation.time_slice();
        let length = Some(slice.end - slice.start).filter(|length| length.is_finite());
        let length = length.unwrap_or(0.0).max(1.0 / POSES_PER_SECOND);
        let numbers = [slice.start, length, skeleton.bones[0].scale].map(f32::to_bits);
        let key = (
            animation.tracks_data().resource_uuid(),
            numbers,
            skeleton.bones.len(),
            soles.map(|sole| (sole.leg.end, sole.toes)),
        );
        let samples = cache.0.entry(key).or_insert_with(|| Arc::new(sample(animation, skeleton, soles, length)));
        let enabled = animation.signals().iter().filter(|signal| signal.enabled);
        Self {
            name: animation.name().to_owned(),
            length,
            spans: spans_of_signals(animation.signals(), slice.start, length),
            signals: enabled.map(|signal| signal.name.clone()).collect(),
            samples: samples.clone(),
        }
    }

    /// Stands in for a clip that is missing.
    pub(super) fn still(skeleton: &Skeleton, soles: &[Sole; 2]) -> Self {
        let samples = Samples::of(vec![skeleton.rest.clone(); 2], skeleton, soles);
        Self { name: String::new(), length: 1.0, spans: Vec::new(), signals: Vec::new(), samples: Arc::new(samples) }
    }

    /// Sets `pose` to the pose at a time.
    pub fn pose(&self, time: f32, pose: &mut Pose) {
        let (index, share) = self.locate(time);
        pose.set(&self.samples.poses[index].0);
        pose.blend(&self.samples.poses[index + 1].0, share);
    }

    /// Moves `pose` toward the pose at a time.
    pub fn blend_into(&self, time: f32, weight: f32, pose: &mut Pose) {
        if weight < 1e-3 {
            return;
        }
        let (index, share) = self.locate(time);
        let between = self.samples.poses[index].0.iter().zip(&self.samples.poses[index + 1].0);
        for (bone, (before, after)) in pose.0.iter_mut().zip(between) {
            *bone = mix_frames(bone, &mix_frames(before, after, share), weight);
        }
    }

    /// Adds to some bones of `pose` a share of how they have turned since the clip began.
    pub(crate) fn add_to(&self, time: f32, share: f32, bones: Range<usize>, pose: &mut Pose) {
        let ((index, between), poses) = (self.locate(time), &self.samples.poses);
        for bone in bones {
            let now = mix_rotations(&poses[index].0[bone].rotation, &poses[index + 1].0[bone].rotation, between);
            let rotation = &mut pose.0[bone].rotation;
            *rotation = mix_rotations(rotation, &(now * poses[0].0[bone].rotation.inverse() * *rotation), share);
        }
    }

    /// The root's travel from the start of the clip to a time.
    pub fn root(&self, time: f32) -> Vec3 {
        let (index, share) = self.locate(time);
        self.samples.travel[index].lerp(&self.samples.travel[index + 1], share)
    }

    pub(super) fn prints(&self, time: f32) -> [Print; 2] {
        let ((index, share), prints) = (self.locate(time), &self.samples.prints);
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
        let intervals = self.samples.poses.len() - 1;
        let position = (time / self.length).clamp(0.0, 1.0) * intervals as f32;
        let index = (position as usize).min(intervals - 1);
        (index, position - index as f32)
    }
}

fn sample(animation: &Animation, skeleton: &Skeleton, soles: &[Sole; 2], length: f32) -> Samples {
    let intervals = (length * POSES_PER_SECOND).round().max(1.0) as usize;
    let mut poses = vec![skeleton.rest.clone(); intervals + 1];
    let state = animation.tracks_data().state();
    for track in state.data_ref().map_or(&[][..], |data| data.tracks()) {
        let binding = animation.track_bindings().get(&track.id()).filter(|binding| binding.is_enabled());
        let Some(bone) = binding.and_then(|binding| skeleton.index_of(binding.target())) else { continue };
        for (index, pose) in poses.iter_mut().enumerate() {
            let time = animation.time_slice().start + length * index as f32 / intervals as f32;
            let frame: &mut Isometry = &mut pose.0[bone];
            match (track.value_binding(), track.data_container().fetch(time)) {
                (ValueBinding::Position, Some(TrackValue::Vector3(position))) if is_finite(position) => {
                    frame.translation.vector = position * skeleton.bones[bone].scale;
                }
                (ValueBinding::Rotation, Some(TrackValue::UnitQuaternion(rotation))) if rotation.w.is_finite() => {
                    frame.rotation = rotation;
                }
                _ => {}
            }
        }
    }
    Samples::of(poses, skeleton, soles)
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
