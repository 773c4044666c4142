//! Decodes the primitives that have `KHR_draco_mesh_compression`.

use super::Plain;
use crate::model::ModelError;
use draco_core::{DataType, DecoderBuffer, Mesh, MeshDecoder};
use serde_json::Value;

const EXTENSION: &str = "/extensions/KHR_draco_mesh_compression";

pub(super) fn decompress(model: &mut Plain) -> Result<(), ModelError> {
    let Some(mut meshes) = model.document.get_mut("meshes").map(Value::take) else { return Ok(()) };
    let lists =
        meshes.as_array_mut().into_iter().flatten().filter_map(|mesh| mesh.get_mut("primitives")?.as_array_mut());
    for primitive in lists.flatten() {
        if let Some(packed) = primitive.pointer(EXTENSION).cloned() {
            let unpacked = unpack(model, primitive, &packed);
            unpacked.map_err(|cause| ModelError::damaged(format!("a Draco mesh cannot be decoded ({cause})")))?;
        }
    }
    model.document["meshes"] = meshes;
    Ok(())
}

fn unpack(model: &mut Plain, primitive: &mut Value, packed: &Value) -> Result<(), String> {
    let view = packed["bufferView"].as_u64().and_then(|view| model.list("bufferViews").get(view as usize));
    let bytes = view.and_then(|view| model.bytes(view)).ok_or("its data is missing")?;
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes), &mut mesh).map_err(|error| error.to_string())?;
    for (name, id) in packed["attributes"].as_object().into_iter().flatten() {
        let attribute = id.as_u64().and_then(|id| mesh.attribute_by_unique_id(id as u32));
        let attribute = attribute.ok_or_else(|| format!("it has no {name}"))?;
        let Some(slot) = primitive["attributes"].get_mut(name) else { continue };
        let accessor = slot.as_u64().and_then(|accessor| model.list("accessors").get(accessor as usize));
        let unit = match attribute.data_type() {
            _ if accessor.is_none_or(|accessor| accessor["normalized"] != true) => 1.0,
            DataType::Int8 => 127.0,
            DataType::Uint8 => 255.0,
            DataType::Int16 => 32767.0,
            DataType::Uint16 => 65535.0,
            _ => 1.0,
        };
        let width = usize::from(attribute.num_components()).clamp(1, 4);
        let values = attribute.read_f32s(mesh.num_points(), width);
        *slot = model.add_floats(width, values.into_iter().map(|value| value / unit)).into();
    }
    primitive["indices"] = model.add_indices(mesh.faces().iter().flatten().map(|corner| corner.0)).into();
    // Draco gives triangles, even of a strip.
    primitive["mode"] = 4.into();
    Ok(())
}
