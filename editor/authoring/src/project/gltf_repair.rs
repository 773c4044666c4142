//! Works round two faults of the engine's glTF importer, in memory. It looks meshes up as if each
//! node had its own, in order, and it drops primitives that have no material.

use serde_json::{Value, json};

/// The file as the importer needs it, or `None` if it is not glTF and is best left to fail there.
pub(super) fn repaired(file: &[u8]) -> Option<Vec<u8>> {
    const JSON_START: usize = 20;
    if !file.starts_with(b"glTF") {
        return repaired_document(file);
    }
    let json_length = u32::from_le_bytes(file.get(12..16)?.try_into().ok()?) as usize;
    let (document, binary) = file.get(JSON_START..)?.split_at_checked(json_length)?;
    let mut document = repaired_document(document)?;
    document.resize(document.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| u32::try_from(bytes).ok().map(u32::to_le_bytes);
    let total = length(JSON_START + document.len() + binary.len())?;
    Some([&file[..8], &total, &length(document.len())?, b"JSON", &document, binary].concat())
}

fn repaired_document(text: &[u8]) -> Option<Vec<u8>> {
    let mut document: Value = serde_json::from_slice(text).ok()?;
    let materials = document.as_object_mut()?.entry("materials").or_insert(json!([])).as_array_mut()?;
    let plain = materials.len();
    materials.push(json!({"pbrMetallicRoughness": {"baseColorFactor": [0.7, 0.7, 0.7, 1.0], "metallicFactor": 0.0}}));
    let originals = document.get("meshes")?.clone();
    let mut meshes = Vec::new();
    for node in document.get_mut("nodes")?.as_array_mut()? {
        let Some(index) = node.get_mut("mesh") else { continue };
        let mut mesh = originals.get(usize::try_from(index.as_u64()?).ok()?)?.clone();
        for primitive in mesh.get_mut("primitives")?.as_array_mut()? {
            primitive.as_object_mut()?.entry("material").or_insert(plain.into());
        }
        *index = meshes.len().into();
        meshes.push(mesh);
    }
    document["meshes"] = meshes.into();
    serde_json::to_vec(&document).ok()
}
