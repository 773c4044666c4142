//! An FBX file's takes, each with its layers and pivots baked into plain keys.

use super::{describe, index_of, meshes::channels, rotation, vector};
use crate::model::{ModelError, formats::Plain};
use serde_json::{Value, json};
use ufbx::{AnimStack, BakeOpts, BakedAnim, Scene};

pub(super) fn add_all(scene: &Scene, model: &mut Plain) -> Result<(), ModelError> {
    for take in &scene.anim_stacks {
        let options = BakeOpts { trim_start_time: true, resample_rate: 60.0, ..BakeOpts::default() };
        let baked = ufbx::bake_anim(scene, &take.anim, options).map_err(describe)?;
        // Blender puts the name of the armature before that of the action.
        let mut animation = json!({"name": take.element.name.rsplit('|').next()});
        // A take may be a stretch of longer curves.
        let length = if baked.playback_duration > 0.0 { baked.playback_duration } else { f64::MAX };
        for node in &baked.nodes {
            let Some(index) = index_of(&scene.nodes[node.typed_id as usize]) else { continue };
            for (path, keys) in [("translation", &node.translation_keys), ("scale", &node.scale_keys)] {
                let times = times_within(keys.iter().map(|key| key.time), length);
                let values = times.iter().flat_map(|&time| vector(ufbx::evaluate_baked_vec3(keys, time))).collect();
                add_keys(model, &mut animation, (index, path), &times, values);
            }
            let keys = &node.rotation_keys;
            let times = times_within(keys.iter().map(|key| key.time), length);
            let values = times.iter().flat_map(|&time| rotation(ufbx::evaluate_baked_quat(keys, time))).collect();
            add_keys(model, &mut animation, (index, "rotation"), &times, values);
        }
        add_blend_shapes(scene, (take, &baked), length, model, &mut animation);
        if !animation["channels"].is_null() {
            model.push("animations", animation);
        }
    }
    Ok(())
}

fn add_blend_shapes(
    scene: &Scene,
    (take, baked): (&AnimStack, &BakedAnim),
    length: f64,
    model: &mut Plain,
    animation: &mut Value,
) {
    for (node, mesh) in scene.nodes.iter().filter_map(|node| Some((index_of(node)?, node.mesh.as_ref()?))) {
        let is_own = |id: u32| channels(mesh).any(|channel| channel.element.element_id == id);
        let properties = baked.elements.iter().filter(|own| is_own(own.element_id)).flat_map(|own| &own.props);
        let times = times_within(properties.flat_map(|own| &own.keys).map(|key| key.time), length);
        let weights = times.iter().flat_map(|time| {
            let time = time + baked.playback_time_begin;
            channels(mesh).map(move |channel| ufbx::evaluate_blend_weight(&take.anim, channel, time) as f32)
        });
        add_keys(model, animation, (node, "weights"), &times, weights.collect());
    }
}

fn times_within(times: impl Iterator<Item = f64>, length: f64) -> Vec<f64> {
    let mut times = Vec::from_iter(times.map(|time| time.clamp(0.0, length)));
    times.sort_by(f64::total_cmp);
    times.dedup();
    times
}

fn add_keys(model: &mut Plain, animation: &mut Value, (node, path): (usize, &str), times: &[f64], values: Vec<f32>) {
    if !times.is_empty() {
        let times = model.add_floats(1, times.iter().map(|&time| time as f32));
        model.add_channel(animation, node, path, times, values);
    }
}
