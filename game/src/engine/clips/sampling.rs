//! Reads the clips of an Animation Player.

use super::ImportedClips;
use crate::{
    math::{Isometry, is_finite},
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
    sync::Arc,
};

/// Lets characters of one model share their samples.
#[derive(Clone, Debug, Default)]
pub struct ClipCache(HashMap<ClipKey, Arc<LazySamples>>);

/// The tracks, the bits of the time slice and of the model's scale, the number of bones, and which are the feet and toes.
type ClipKey = (Uuid, [u32; 3], usize, [(usize, Option<usize>); 2]);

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
    let numbers = [slice.start, length, skeleton.bones[0].scale].map(f32::to_bits);
    let key = (
        animation.tracks_data().resource_uuid(),
        numbers,
        skeleton.bones.len(),
        soles.map(|sole| (sole.leg.end, sole.toes)),
    );
    let samples = cache.0.entry(key).or_insert_with(|| {
        let animation = animation.clone();
        Arc::new(LazySamples::new(skeleton, soles, move |skeleton| sample(&animation, skeleton, length)))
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

fn sample(animation: &Animation, skeleton: &Skeleton, length: f32) -> Vec<Pose> {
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
    poses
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
