//! An FBX file's materials and pictures.

use crate::model::formats::Plain;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::HashMap;
use ufbx::{Material, MaterialMap, Scene, Texture, WrapMode};

const REPEAT: u32 = 10497;
const CLAMP: u32 = 33071;

/// Each keeps its index.
pub(super) fn add_all(scene: &Scene, model: &mut Plain) {
    let mut textures = HashMap::new();
    for material in &scene.materials {
        let entry = entry_of(material, &mut |map| {
            let texture = map.texture.as_ref()?.file_textures.first()?;
            let index = *textures.entry(texture.element.typed_id).or_insert_with(|| add_texture(texture, model));
            Some(json!({"index": index?, "extensions": {"KHR_texture_transform": transform_of(texture)}}))
        });
        model.push("materials", entry);
    }
}

/// In FBX a picture takes the place of a colour, and does not multiply it.
fn entry_of(material: &Material, picture: &mut dyn FnMut(&MaterialMap) -> Option<Value>) -> Value {
    let maps = &material.pbr;
    let number = |map: &MaterialMap, usual: f64| if map.has_value { map.value_vec4.x } else { usual };
    let color = |map: &MaterialMap, usual: f64| match map.value_vec4 {
        _ if map.texture.is_some() => [1.0; 3],
        value if map.has_value => [value.x, value.y, value.z],
        _ => [usual; 3],
    };
    let [red, green, blue] = color(&maps.base_color, 1.0);
    let glow = color(&maps.emission_color, 0.0).map(|channel| channel * number(&maps.emission_factor, 1.0));
    // The shininess of a classic material is mostly left at its exporter's default, which would look wet.
    let is_physical = material.features.pbr.enabled;
    json!({
        "name": &*material.element.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": [red, green, blue, 1.0],
            "baseColorTexture": picture(&maps.base_color),
            "metallicFactor": if is_physical && maps.metalness.texture.is_none() { number(&maps.metalness, 0.0) } else { 0.0 },
            "roughnessFactor": if is_physical { number(&maps.roughness, 1.0) } else { 1.0 },
        },
        "alphaMode": "MASK",
        "emissiveFactor": glow,
        "emissiveTexture": picture(&maps.emission_color),
        "normalTexture": picture(&maps.normal_map),
        "occlusionTexture": picture(&maps.ambient_occlusion),
    })
}

fn add_texture(texture: &Texture, model: &mut Plain) -> Option<usize> {
    let image = if texture.content.is_empty() {
        let name =
            [&texture.relative_filename, &texture.absolute_filename].into_iter().find(|name| !name.is_empty())?;
        json!({"uri": utf8_percent_encode(name, NON_ALPHANUMERIC).to_string()})
    } else {
        json!({"bufferView": model.add_view(texture.content.to_vec())})
    };
    let [across, up] =
        [texture.wrap_u, texture.wrap_v].map(|mode| if mode == WrapMode::Clamp { CLAMP } else { REPEAT });
    let (image, sampler) = (model.push("images", image), model.push("samplers", json!({"wrapS": across, "wrapT": up})));
    Some(model.push("textures", json!({"source": image, "sampler": sampler})))
}

/// FBX measures a picture from its bottom, and glTF from its top.
fn transform_of(texture: &Texture) -> Value {
    let (offset, scale) = (texture.uv_transform.translation, texture.uv_transform.scale);
    json!({"offset": [offset.x, 1.0 - scale.y - offset.y], "scale": [scale.x, scale.y]})
}
