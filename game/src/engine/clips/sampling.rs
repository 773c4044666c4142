//! Reads the clips of an Animation Player.

use super::ImportedClips;
use crate::{
    math::{Quat, Vec3, is_finite},
    sim::{
        Fault,
        clips::{Clip, ClipSet, LONGEST_CLIP, LazySamples, POSES_PER_SECOND, Pose, Skeleton, Sole, Span},
    },
};
use fyrox::{
    core::{Uuid, pool::Handle},
    generic_animation::{
        AnimationSignal,
        value::{TrackValue, ValueBinding},
    },
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};
use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, LazyLock},
};

/// Lets characters of one model share their samples.
#[derive(Clone, Debug, Default)]
pub struct ClipCache {
    /// These serve a model at any scale.
    tracks: HashMap<TracksKey, Arc<LazyTracks>>,
    samples: HashMap<ClipKey, Arc<LazySamples>>,
}

/// The tracks, the bits of the time slice, and the number of bones.
type TracksKey = (Uuid, [u32; 2], usize);
/// That, with the bits of the model's scale, and which bones are the feet and toes.
type ClipKey = (TracksKey, u32, [(usize, Option<usize>); 2]);
type LazyTracks = LazyLock<Vec<SampledTrack>, Box<dyn FnOnce() -> Vec<SampledTrack> + Send>>;

/// A bone, and its values at evenly spaced times.
#[derive(Debug)]
enum SampledTrack {
    Positions(usize, Vec<Option<Vec3>>),
    Rotations(usize, Vec<Option<Quat>>),
}

/// Of two that have one name, the first counts.
pub(super) fn read_clips(
    graph: &Graph,
    player: Handle<Node>,
    skeleton: &Skeleton,
    soles: &[Sole; 2],
    cache: &mut ClipCache,
) -> ClipSet {
    let mut clips = BTreeMap::new();
    for animation in graph.try_get_of_type::<AnimationPlayer>(player).iter().flat_map(|own| own.animations().iter()) {
        let name = animation.name();
        clips.entry(name.to_owned()).or_insert_with(|| {
            if animation.length() > LONGEST_CLIP {
                return Err(Fault::LongClip {
                    clip: name.to_owned(),
                    seconds: animation.length(),
                    limit: LONGEST_CLIP,
                });
            }
            let filled = ImportedClips::filled(graph, player, animation)?;
            Ok(read_clip(filled.as_ref().unwrap_or(animation), skeleton, soles, cache))
        });
    }
    ClipSet(clips.into())
}

fn read_clip(animation: &Animation, skeleton: &Skeleton, soles: &[Sole; 2], cache: &mut ClipCache) -> Clip {
    let slice = animation.time_slice();
    let length = Some(slice.end - slice.start).filter(|length| length.is_finite());
    let length = length.unwrap_or(0.0).max(1.0 / POSES_PER_SECOND);
    let key = (animation.tracks_data().resource_uuid(), [slice.start, length].map(f32::to_bits), skeleton.bones.len());
    let count = (length * POSES_PER_SECOND).round().max(1.0) as usize + 1;
    let tracks = cache.tracks.entry(key).or_insert_with(|| {
        let (animation, skeleton) = (animation.clone(), skeleton.clone());
        Arc::new(LazyLock::new(Box::new(move || sample(&animation, &skeleton, length, count))))
    });
    let key = (key, skeleton.bones[0].scale.to_bits(), soles.map(|sole| (sole.leg.end, sole.toes)));
    let samples = cache.samples.entry(key).or_insert_with(|| {
        let tracks = tracks.clone();
        Arc::new(LazySamples::new(skeleton, soles, move |skeleton| poses_of(&tracks, skeleton, count)))
    });
    let enabled = animation.signals().iter().filter(|signal| signal.enabled);
    Clip {
        name: animation.name().to_owned(),
        length,
        spans: spans_of_signals(animation.signals(), slice.start, length),
        signals: enabled.map(|signal| signal.name.clone()).collect(),
        samples: samples.clone(),
    }
}

fn sample(animation: &Animation, skeleton: &Skeleton, length: f32, count: usize) -> Vec<SampledTrack> {
    let state = animation.tracks_data().state();
    let tracks = state.data_ref().map_or(&[][..], |data| data.tracks()).iter().filter_map(|track| {
        let binding = animation.track_bindings().get(&track.id()).filter(|binding| binding.is_enabled())?;
        let time = |index: usize| animation.time_slice().start + length * index as f32 / (count - 1) as f32;
        let (bone, values) =
            (skeleton.index_of(binding.target())?, (0..count).map(|index| track.data_container().fetch(time(index))));
        let position = |value| match value {
            Some(TrackValue::Vector3(position)) if is_finite(position) => Some(position),
            _ => None,
        };
        let rotation = |value| match value {
            Some(TrackValue::UnitQuaternion(rotation)) if rotation.w.is_finite() => Some(rotation),
            _ => None,
        };
        match track.value_binding() {
            ValueBinding::Position => Some(SampledTrack::Positions(bone, values.map(position).collect())),
            ValueBinding::Rotation => Some(SampledTrack::Rotations(bone, values.map(rotation).collect())),
            _ => None,
        }
    });
    tracks.collect()
}

fn poses_of(tracks: &[SampledTrack], skeleton: &Skeleton, count: usize) -> Vec<Pose> {
    let pose_at = |index: usize| {
        let mut pose = skeleton.rest.clone();
        for track in tracks {
            match *track {
                SampledTrack::Positions(bone, ref all) if let Some(position) = all[index] => {
                    pose.0[bone].translation.vector = position * skeleton.bones[bone].scale;
                }
                SampledTrack::Rotations(bone, ref all) if let Some(rotation) = all[index] => {
                    pose.0[bone].rotation = rotation
                }
                _ => {}
            }
        }
        pose
    };
    (0..count).map(pose_at).collect()
}

/// Pairs each begin with the next end of its name, in order of time.
pub fn spans_of_signals(signals: &[AnimationSignal], start: f32, length: f32) -> Vec<Span> {
    let live = || signals.iter().filter(|signal| signal.enabled && signal.time.is_finite());
    let clip_time = |time: f32| (time - start).clamp(0.0, length);
    let mut spans: Vec<Span> = live()
        .filter_map(|begin| {
            let name = begin.name.strip_suffix(".begin")?;
            let ends = live().filter(|end| end.name.strip_suffix(".end") == Some(name) && end.time > begin.time);
            let end = ends.map(|end| end.time).min_by(f32::total_cmp)?;
            Some(Span { name: name.to_owned(), begin: clip_time(begin.time), end: clip_time(end) })
        })
        .collect();
    spans.sort_by(|a, b| a.begin.total_cmp(&b.begin));
    spans
}
