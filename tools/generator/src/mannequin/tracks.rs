//! The clips as engine animations. The importer's own are too coarse, at 2°, to keep a foot
//! planted, and glTF has no place for signals.

use super::{bones, position, rotation};
use crate::{clips::Clip, workshop::stable_id};
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{
        Uuid,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::{
        AnimationSignal, AnimationTracksData,
        container::{TrackDataContainer, TrackValueKind},
        track::{Track, TrackBinding},
        value::ValueBinding,
    },
    scene::{
        animation::{Animation, AnimationContainer},
        node::Node,
    },
};

/// The bones whose positions are animated.
pub const TRAVELLING: [usize; 2] = [bones::ROOT, bones::HIPS];
/// How far a curve may stray from the samples that are dropped from it.
const TOLERANCE: f32 = 0.003;

pub fn animations(clips: &[Clip], nodes: &[Handle<Node>]) -> AnimationContainer {
    let mut container = AnimationContainer::new();
    for clip in clips {
        container.add(animation(clip, nodes));
    }
    container
}

fn animation(clip: &Clip, nodes: &[Handle<Node>]) -> Animation {
    let id = |part: String| stable_id(&format!("{}/{part}", clip.name));
    let mut animation = Animation::default();
    animation.set_name(clip.name);
    animation.set_tracks_data(Resource::new_ok(
        id("tracks".into()),
        ResourceKind::Embedded,
        AnimationTracksData::default(),
    ));
    animation.set_time_slice(0.0..clip.length);
    animation.set_loop(clip.looped).set_enabled(false);
    for (bone, &node) in nodes.iter().enumerate() {
        let rotations = clip.poses.iter().map(|pose| rotation(&pose[bone])).collect();
        let turning = track(
            id(format!("{bone}/rotation")),
            clip,
            rotations,
            TrackValueKind::UnitQuaternion,
            ValueBinding::Rotation,
        );
        animation.add_track_with_binding(TrackBinding::new(node), turning);
    }
    for bone in TRAVELLING {
        let positions = clip.poses.iter().map(|pose| position(&pose[bone])).collect();
        let travel =
            track(id(format!("{bone}/position")), clip, positions, TrackValueKind::Vector3, ValueBinding::Position);
        animation.add_track_with_binding(TrackBinding::new(nodes[bone]), travel);
    }
    for (index, &(name, begin, end)) in clip.spans.iter().enumerate() {
        for (edge, time) in [("begin", begin), ("end", end)] {
            animation.add_signal(AnimationSignal::new(id(format!("{index}/{edge}")), &format!("{name}.{edge}"), time));
        }
    }
    animation
}

fn track<const N: usize>(
    id: Uuid,
    clip: &Clip,
    samples: Vec<[f32; N]>,
    kind: TrackValueKind,
    binding: ValueBinding,
) -> Track {
    let mut data = TrackDataContainer::new(kind);
    for (column, curve) in data.curves_mut().iter_mut().enumerate() {
        let values: Vec<_> = samples.iter().map(|sample| sample[column]).collect();
        let key = |index: usize| CurveKey {
            id: stable_id(&format!("{id}/{column}/{index}")),
            location: clip.time_of(index),
            value: values[index],
            kind: CurveKeyKind::Linear,
        };
        let tolerance = if binding == ValueBinding::Position { TOLERANCE / 3.0 } else { TOLERANCE };
        *curve = Curve::from(needed(&values, tolerance).into_iter().map(key).collect::<Vec<_>>());
        curve.set_id(stable_id(&format!("{id}/{column}")));
    }
    let mut track = Track::new(data, binding);
    track.set_id(id);
    track
}

/// The samples between which straight lines stay within the tolerance.
fn needed(values: &[f32], tolerance: f32) -> Vec<usize> {
    if values.iter().all(|&value| value == values[0]) {
        return vec![0];
    }
    let mut kept = vec![0];
    for end in 2..values.len() {
        let start = kept[kept.len() - 1];
        let line = |index: usize| {
            values[start] + (values[end] - values[start]) * (index - start) as f32 / (end - start) as f32
        };
        if (start..end).any(|index| (values[index] - line(index)).abs() > tolerance) {
            kept.push(end - 1);
        }
    }
    kept.push(values.len() - 1);
    kept
}
