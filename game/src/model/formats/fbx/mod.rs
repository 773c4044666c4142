//! Reads FBX with `ufbx`. Nodes keep the file's own units and axes, and pivots are folded into their transforms.

mod materials;
mod meshes;
mod takes;

use super::{Plain, plain::append};
use crate::model::ModelError;
use serde_json::{Value, json};
use ufbx::{CoordinateAxes, ErrorType, FileFormat, InheritModeHandling, LightType, LoadOpts, Node};

pub(super) fn read(bytes: &[u8]) -> Result<Plain, ModelError> {
    let options = LoadOpts {
        file_format: FileFormat::Fbx,
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        inherit_mode_handling: InheritModeHandling::CompensateNoFallback,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        ..LoadOpts::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(describe)?;
    if scene.nodes.len() <= 1 {
        return Err(ModelError::NotFbx);
    }
    let mut model = Plain::new();
    materials::add_all(&scene, &mut model);
    for node in scene.nodes.iter().filter(|node| !node.is_root) {
        let entry = entry_of(node, &mut model);
        model.push("nodes", entry);
    }
    takes::add_all(&scene, &mut model)?;
    let root = scene.root_node.local_transform;
    let (rotation, scale) = (rotation(root.rotation), vector(root.scale));
    let is_plain = rotation[3].abs() > 1.0 - 1e-6 && scale.iter().all(|scale| (scale - 1.0).abs() < 1e-5);
    model.conversion = (!is_plain).then_some((rotation, scale));
    Ok(model)
}

fn entry_of(node: &Node, model: &mut Plain) -> Value {
    let local = node.local_transform;
    let mut entry = json!({
        "name": &*node.element.name,
        "translation": vector(local.translation),
        "rotation": rotation(local.rotation),
        "scale": vector(local.scale),
        "children": Vec::from_iter(node.children.iter().filter_map(|child| index_of(child))),
    });
    if let Some(mesh) = &node.mesh {
        meshes::add(node, mesh, model, &mut entry);
    } else if let Some(light) = &node.light {
        let kind = match light.type_ {
            LightType::Directional => "directional",
            LightType::Spot => "spot",
            _ => "point",
        };
        let [inner, outer] = [light.inner_angle, light.outer_angle].map(|degrees| degrees.to_radians() / 2.0);
        let light = json!({
            "type": kind, "color": vector(light.color), "intensity": light.intensity,
            "spot": {"innerConeAngle": inner, "outerConeAngle": outer},
        });
        let light = append(&mut model.document["extensions"]["KHR_lights_punctual"]["lights"], light);
        entry["extensions"] = json!({"KHR_lights_punctual": {"light": light}});
    }
    entry
}

/// A node's place in the glTF. The file's root has none.
fn index_of(node: &Node) -> Option<usize> {
    (node.element.typed_id as usize).checked_sub(1)
}

fn vector(value: ufbx::Vec3) -> [f32; 3] {
    [value.x, value.y, value.z].map(|part| part as f32)
}

fn rotation(value: ufbx::Quat) -> [f32; 4] {
    [value.x, value.y, value.z, value.w].map(|part| part as f32)
}

fn describe(error: ufbx::Error) -> ModelError {
    match error.type_ {
        ErrorType::TruncatedFile | ErrorType::EmptyFile => ModelError::CutOff,
        ErrorType::UnrecognizedFileFormat => ModelError::NotFbx,
        _ => ModelError::damaged(format!("it breaks the rules of FBX, or is cut off ({})", error.description)),
    }
}
