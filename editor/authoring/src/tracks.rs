//! Builds engine animations from samples, and reads and writes their notify spans.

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
    scene::{animation::Animation, node::Node},
};
use traceur::clips::Span;

/// How far a rotation's curve may stray from the samples that are dropped from it.
const TOLERANCE: f32 = 0.003;

/// In samples. Without a bound, a long straight stretch would take time by its square.
const LONGEST_LINE: usize = 600;

/// Fills an animation, whose parts get their ids by name.
pub struct AnimationBuilder<'a> {
    pub animation: Animation,
    id: &'a dyn Fn(&str) -> Uuid,
}

impl<'a> AnimationBuilder<'a> {
    pub fn new(name: &str, length: f32, id: &'a dyn Fn(&str) -> Uuid) -> Self {
        let mut animation = Animation::default();
        animation.set_name(name);
        animation.set_tracks_data(Resource::new_ok(
            id("tracks"),
            ResourceKind::Embedded,
            AnimationTracksData::default(),
        ));
        animation.set_time_slice(0.0..length);
        animation.set_enabled(false);
        Self { animation, id }
    }

    /// Takes evenly spaced quaternions, with no change of sign between neighbours.
    pub fn rotations(&mut self, node: Handle<Node>, samples: &[[f32; 4]]) {
        self.track(node, samples, TrackValueKind::UnitQuaternion, ValueBinding::Rotation, TOLERANCE);
    }

    /// `unit` is the metres in one unit of the samples.
    pub fn positions(&mut self, node: Handle<Node>, samples: &[[f32; 3]], unit: f32) {
        self.track(node, samples, TrackValueKind::Vector3, ValueBinding::Position, 0.001 / unit);
    }

    pub fn finish(mut self, spans: &[Span]) -> Animation {
        set_spans(&mut self.animation, spans, self.id);
        self.animation
    }

    fn track<const N: usize>(
        &mut self,
        node: Handle<Node>,
        samples: &[[f32; N]],
        kind: TrackValueKind,
        binding: ValueBinding,
        tolerance: f32,
    ) {
        let id = |part: String| (self.id)(&format!("{}/{N}/{part}", node.index()));
        let step = self.animation.length() / (samples.len() - 1).max(1) as f32;
        let mut data = TrackDataContainer::new(kind);
        for (column, curve) in data.curves_mut().iter_mut().enumerate() {
            let values: Vec<_> = samples.iter().map(|sample| sample[column]).collect();
            let key = |index: usize| CurveKey {
                id: id(format!("{column}/{index}")),
                location: step * index as f32,
                value: values[index],
                kind: CurveKeyKind::Linear,
            };
            *curve = Curve::from(needed(&values, tolerance).into_iter().map(key).collect::<Vec<_>>());
            curve.set_id(id(column.to_string()));
        }
        let mut track = Track::new(data, binding);
        track.set_id(id("track".to_owned()));
        self.animation.add_track_with_binding(TrackBinding::new(node), track);
    }
}

/// Replaces the signals of an animation's spans, and leaves its other signals.
pub fn set_spans(animation: &mut Animation, spans: &[Span], id: &dyn Fn(&str) -> Uuid) {
    let is_edge = |signal: &AnimationSignal| signal.name.ends_with(".begin") || signal.name.ends_with(".end");
    while let Some(index) = animation.signals().iter().position(is_edge) {
        animation.remove_signal(index);
    }
    let start = animation.time_slice().start;
    for (index, span) in spans.iter().enumerate() {
        for (edge, time) in [("begin", span.begin), ("end", span.end)] {
            animation.add_signal(AnimationSignal::new(
                id(&format!("{index}/{edge}")),
                &format!("{}.{edge}", span.name),
                start + time,
            ));
        }
    }
}

/// The samples between which straight lines stay within the tolerance.
fn needed(values: &[f32], tolerance: f32) -> Vec<usize> {
    if values.iter().all(|&value| (value - values[0]).abs() < tolerance / 10.0) {
        return vec![0];
    }
    let mut kept = vec![0];
    for end in 2..values.len() {
        let start = kept[kept.len() - 1];
        let line = |index: usize| {
            values[start] + (values[end] - values[start]) * (index - start) as f32 / (end - start) as f32
        };
        if end - start > LONGEST_LINE || (start..end).any(|index| (values[index] - line(index)).abs() > tolerance) {
            kept.push(end - 1);
        }
    }
    kept.push(values.len() - 1);
    kept
}
