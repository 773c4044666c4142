//! Writes small glTF files.

use serde_json::{Value, json};
use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
};
use traceur::math::{Quat, Vec3};

/// A box's corner has its x, y and z in bits 0, 1 and 2. Faces run anticlockwise from outside.
const FACES: [[u8; 4]; 6] = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];

/// A document with one buffer and one scene.
#[derive(Clone)]
pub struct Gltf {
    pub document: Value,
    pub data: Vec<u8>,
}

impl Default for Gltf {
    fn default() -> Self {
        Self { document: json!({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}), data: Vec::new() }
    }
}

impl Gltf {
    /// Adds to a list, and returns the index.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.document.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// Adds a node to the scene.
    pub fn root(&mut self, node: Value) -> usize {
        let index = self.add("nodes", node);
        self.document["scenes"][0]["nodes"].as_array_mut().unwrap().push(index.into());
        index
    }

    /// Puts all of the scene below a new node.
    pub fn wrap(&mut self, mut node: Value) {
        node["children"] = std::mem::replace(&mut self.document["scenes"][0]["nodes"], json!([]));
        self.root(node);
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.data.extend(bytes);
        self.add(
            "bufferViews",
            json!({"buffer": 0, "byteOffset": self.data.len() - bytes.len(), "byteLength": bytes.len()}),
        )
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = rows.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(&bytes, 5126, rows.len(), N)
    }

    pub fn shorts<const N: usize>(&mut self, rows: &[[u16; N]]) -> usize {
        let bytes: Vec<_> = rows.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(&bytes, 5123, rows.len(), N)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, count: usize, width: usize) -> usize {
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let view = self.view(bytes);
        self.add("accessors", json!({"bufferView": view, "componentType": component, "count": count, "type": kind}))
    }

    /// A mesh with no material, normals or indices.
    pub fn mesh(&mut self, triangles: &[[Vec3; 3]]) -> usize {
        let corners: Vec<[f32; 3]> = triangles.iter().flatten().map(|&corner| corner.into()).collect();
        let positions = self.floats(&corners);
        self.add("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}}]}))
    }

    /// A material for the first mesh, with a picture for its colour and perhaps one for its glow.
    pub fn paint(&mut self, images: &[Value]) {
        let textures: Vec<_> = images
            .iter()
            .map(|image| {
                let source = self.add("images", image.clone());
                json!({"index": self.add("textures", json!({"source": source}))})
            })
            .collect();
        let mut material = json!({"pbrMetallicRoughness": {"baseColorTexture": textures[0]}});
        if let Some(glow) = textures.get(1) {
            material["emissiveTexture"] = glow.clone();
        }
        self.document["meshes"][0]["primitives"][0]["material"] = self.add("materials", material).into();
    }

    pub fn requires(&mut self, extension: &str) {
        for list in ["extensionsUsed", "extensionsRequired"] {
            self.add(list, extension.into());
        }
    }

    /// Writes a `.gltf` file with its data beside it, or else a GLB.
    pub fn write(&self, file: &Path) -> PathBuf {
        let mut document = self.document.clone();
        let is_text = file.extension().is_some_and(|end| end == "gltf");
        if document["buffers"].is_null() {
            document["buffers"] = json!([{"byteLength": self.data.len()}]);
            if is_text {
                document["buffers"][0]["uri"] = file.with_extension("bin").file_name().unwrap().to_str().into();
                fs::write(file.with_extension("bin"), &self.data).unwrap();
            }
        }
        let (mut text, mut data) = (document.to_string().into_bytes(), self.data.clone());
        if !is_text {
            text.resize(text.len().next_multiple_of(4), b' ');
            data.resize(data.len().next_multiple_of(4), 0);
            let size = |length: usize| (length as u32).to_le_bytes();
            let header = [*b"glTF", size(2), size(28 + text.len() + data.len()), size(text.len()), *b"JSON"];
            text = [header.as_flattened(), &text, &size(data.len()), b"BIN\0", &data].concat();
        }
        fs::write(file, text).unwrap();
        file.to_owned()
    }
}

pub fn box_triangles(center: Vec3, size: Vec3, rotation: Quat) -> Vec<[Vec3; 3]> {
    let corner =
        |bits: u8| center + rotation * Vec3::from_fn(|axis, _| (f32::from(bits >> axis & 1) - 0.5) * size[axis]);
    FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|face| face.map(corner)).collect()
}

/// A picture of one colour.
pub fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(4, 4, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
