//! A model's animations.

use super::{ModelError, accessor, file::File};
use fyrox::{
    core::{
        Uuid,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::{
        container::{TrackDataContainer, TrackValueKind},
        track::{Track, TrackBinding},
        value::{ValueBinding, ValueType},
    },
    scene::{animation::Animation, node::Node},
};
use gltf::animation::{Channel, Interpolation, Property};

/// A spline is kept as straight pieces, this many to a second and at most so many between two keys.
const SPLINE_RATE: f32 = 30.0;
const MOST_PIECES: f32 = 32.0;

/// A time, and the value of each curve then.
type CurveSample = (f32, Vec<f32>);

/// `nodes` has the handle of each of the file's nodes that is kept.
pub(super) fn clip(file: &File, source: &gltf::Animation, nodes: &[Handle<Node>]) -> Result<Animation, ModelError> {
    let mut animation = Animation::default();
    animation.set_name(source.name().map_or(format!("Animation {}", source.index()), str::to_owned));
    // The engine would play every clip of a level at once, from the start.
    animation.set_enabled(false);
    let mut length = 0.0_f32;
    for channel in source.channels() {
        let (node, mut keys) = (nodes[channel.target().node().index()], keys(file, &channel)?);
        let Some((end, width)) = keys.last().map(|(time, values)| (*time, values.len())).filter(|_| node.is_some())
        else {
            continue;
        };
        length = length.max(end);
        let tracks = match channel.target().property() {
            Property::Translation => vec![(TrackValueKind::Vector3, ValueBinding::Position, 0)],
            Property::Scale => vec![(TrackValueKind::Vector3, ValueBinding::Scale, 0)],
            Property::Rotation => {
                turn_the_short_way(&mut keys);
                vec![(TrackValueKind::UnitQuaternion, ValueBinding::Rotation, 0)]
            }
            Property::MorphTargetWeights => {
                keys.iter_mut().flat_map(|(_, weights)| weights).for_each(|weight| *weight *= 100.0);
                let binding = |index| ValueBinding::Property {
                    name: format!("blend_shapes[{index}].weight").into(),
                    value_type: ValueType::F32,
                };
                (0..width).map(|index| (TrackValueKind::Real, binding(index), index)).collect()
            }
        };
        let is_stepped = channel.sampler().interpolation() == Interpolation::Step;
        for (kind, binding, first_column) in tracks {
            let mut data = TrackDataContainer::new(kind);
            for (column, slot) in (first_column..).zip(data.curves_mut()) {
                *slot = curve(&keys, column, is_stepped);
            }
            animation.add_track_with_binding(TrackBinding::new(node), Track::new(data, binding));
        }
    }
    animation.set_time_slice(0.0..length);
    Ok(animation)
}

fn keys(file: &File, channel: &Channel) -> Result<Vec<CurveSample>, ModelError> {
    let sampler = channel.sampler();
    let times = accessor::numbers::<1>(file, &sampler.input())?.into_flattened();
    let is_spline = sampler.interpolation() == Interpolation::CubicSpline;
    let rows = times.len() * if is_spline { 3 } else { 1 };
    let (values, width) = match channel.target().property() {
        Property::Translation | Property::Scale => {
            (accessor::numbers::<3>(file, &sampler.output())?.into_flattened(), 3)
        }
        Property::Rotation => (accessor::numbers::<4>(file, &sampler.output())?.into_flattened(), 4),
        Property::MorphTargetWeights => {
            (accessor::numbers::<1>(file, &sampler.output())?.into_flattened(), sampler.output().count() / rows.max(1))
        }
    };
    if values.len() < rows * width || times.iter().any(|time| !time.is_finite()) {
        return Err(ModelError::damaged(format!(
            "the keys of animation {} do not add up",
            channel.animation().index()
        )));
    }
    let row = |index: usize| &values[index * width..][..width];
    if !is_spline {
        return Ok(times.iter().enumerate().map(|(index, &time)| (time, row(index).to_vec())).collect());
    }
    // Each key of a spline is three rows: its slope in, its value and its slope out.
    let mut keys = Vec::from_iter(times.first().map(|&time| (time, row(1).to_vec())));
    for (index, &[from, to]) in times.array_windows().enumerate() {
        let pieces = ((to - from) * SPLINE_RATE).round().clamp(1.0, MOST_PIECES);
        keys.extend((1..=pieces as usize).map(|piece| {
            let (share, left) = (piece as f32 / pieces, 1.0 - piece as f32 / pieces);
            let (eased, bulge) = (share * share * (3.0 - 2.0 * share), share * left * (to - from));
            let weights = [1.0 - eased, bulge * left, -bulge * share, eased];
            let value = |column: usize| (0..4).map(|part| weights[part] * row(3 * index + 1 + part)[column]).sum();
            (from + (to - from) * share, (0..width).map(value).collect())
        }));
    }
    Ok(keys)
}

/// The engine blends each part of a rotation by itself, so keys of opposite sign would spin a limb.
fn turn_the_short_way(keys: &mut [CurveSample]) {
    for index in 1..keys.len() {
        let agreement: f32 = keys[index - 1].1.iter().zip(&keys[index].1).map(|(a, b)| a * b).sum();
        if agreement < 0.0 {
            keys[index].1.iter_mut().for_each(|part| *part = -*part);
        }
    }
}

/// Exporters key every bone in every frame, so keys that only repeat their neighbours are dropped.
fn curve(keys: &[CurveSample], column: usize, is_stepped: bool) -> Curve {
    let value = |index: usize| keys[index].1[column];
    let differs = |index: usize, other: usize| other < keys.len() && (value(index) - value(other)).abs() > 1e-7;
    let needed = (0..keys.len()).filter(|&index| index == 0 || differs(index, index - 1) || differs(index, index + 1));
    // One random id for each key would take longer than all the rest of loading.
    let first_id = Uuid::new_v4().as_u128();
    let needed = needed.map(|index| CurveKey {
        id: Uuid::from_u128(first_id.wrapping_add(index as u128)),
        location: keys[index].0,
        value: value(index),
        kind: if is_stepped { CurveKeyKind::Constant } else { CurveKeyKind::Linear },
    });
    Curve::from(needed.collect::<Vec<_>>())
}
