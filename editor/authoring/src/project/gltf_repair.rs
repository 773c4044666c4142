//! Works round two faults of the engine's glTF importer, in memory. It looks meshes up as if each
//! node had its own, in order, and it drops primitives that have no material.

use serde_json::{Value, json};
use std::collections::HashMap;

const JSON_START: usize = 20;
const DEEPEST: usize = 200;
const COMPRESSIONS: [(&str, &str); 3] =
    [("KHR_draco_mesh_compression", "Draco"), ("EXT_meshopt_compression", "meshopt"), ("KHR_texture_basisu", "Basis")];

/// A file's document, and for a GLB the bytes that follow it.
struct Gltf<'a> {
    document: Value,
    binary: Option<&'a [u8]>,
}

impl<'a> Gltf<'a> {
    fn read(file: &'a [u8]) -> Result<Self, String> {
        let number = |at: usize| Some(u32::from_le_bytes(file.get(at..at + 4)?.try_into().ok()?) as usize);
        let (text, binary) = if file.starts_with(b"glTF") {
            let parts = number(12).and_then(|length| file.get(JSON_START..)?.split_at_checked(length));
            let (text, binary) =
                parts.filter(|_| number(8).is_some_and(|whole| whole <= file.len())).ok_or("it is cut off")?;
            (text, Some(binary))
        } else {
            (file, None)
        };
        let document = serde_json::from_slice(text);
        Ok(Self {
            document: document
                .map_err(|error| format!("it is {} ({error})", if error.is_eof() { "cut off" } else { "not glTF" }))?,
            binary,
        })
    }

    fn write(&self) -> Option<Vec<u8>> {
        let mut text = serde_json::to_vec(&self.document).ok()?;
        let Some(binary) = self.binary else { return Some(text) };
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |value: usize| u32::try_from(value).ok().map(u32::to_le_bytes);
        let header =
            [*b"glTF", number(2)?, number(JSON_START + text.len() + binary.len())?, number(text.len())?, *b"JSON"];
        Some([header.as_flattened(), &text, binary].concat())
    }
}

/// Says why the engine could not read a file, where its own error would not.
pub(super) fn check(file: &[u8]) -> Result<(), String> {
    let gltf = Gltf::read(file)?;
    // The importer would follow a loop of nodes for ever.
    let nodes = gltf.document.get("nodes").and_then(Value::as_array).map_or(&[][..], |nodes| nodes);
    let mut parents = HashMap::new();
    let mut children = nodes.iter().zip(0..).flat_map(|(node, index)| {
        node["children"].as_array().into_iter().flatten().map(move |child| (child.as_u64(), index))
    });
    let has_one_parent_each = children.all(|(child, parent)| parents.insert(child, parent).is_none());
    let is_too_deep =
        |node: u64| std::iter::successors(Some(node), |&node| parents.get(&Some(node)).copied()).nth(DEEPEST).is_some();
    if !has_one_parent_each || (0..nodes.len() as u64).any(is_too_deep) {
        return Err(format!("its nodes do not form a tree of at most {DEEPEST} levels"));
    }
    let required = gltf.document.get("extensionsRequired").and_then(Value::as_array).into_iter().flatten();
    let compression =
        required.filter_map(|needed| COMPRESSIONS.iter().find(|(extension, _)| needed == extension)).next();
    compression.map_or(Ok(()), |(_, name)| {
        Err(format!("it needs {name} compression, which Fyrox cannot read; export it without"))
    })
}

/// The file as the importer needs it, or `None` if it is not glTF and is best left to fail there.
pub(super) fn repaired(file: &[u8]) -> Option<Vec<u8>> {
    let mut gltf = Gltf::read(file).ok()?;
    repair(&mut gltf.document)?;
    gltf.write()
}

/// Files that another names: each one's path from it, and its new name.
type Companions = Vec<(String, String)>;

/// The repaired file, changed to look for the files that it names in a folder `parts` beside it.
pub(crate) fn self_contained(file: &[u8]) -> Result<(Vec<u8>, Companions), String> {
    let (mut gltf, mut companions) = (Gltf::read(file)?, Vec::new());
    // A file of clips alone has no mesh to repair.
    let _ = repair(&mut gltf.document);
    for list in ["buffers", "images"] {
        let items = gltf.document.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        for uri in items.filter_map(|item| item.get_mut("uri")) {
            let Some(from) = uri.as_str().filter(|text| !text.starts_with("data:")).map(str::to_owned) else {
                continue;
            };
            let to: String = from
                .chars()
                .map(|letter| if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '_' })
                .collect();
            *uri = format!("parts/{to}").into();
            companions.push((from, to));
        }
    }
    Ok((gltf.write().ok_or("it is too large")?, companions))
}

fn repair(document: &mut Value) -> Option<()> {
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
    Some(())
}
