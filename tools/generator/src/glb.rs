//! Writes binary glTF.

use crate::{
    curve::settled,
    shape::{Shape, Vertex},
};
use gltf::binary::Header;
use serde_json::{Value, json};
use traceur::{internal::to_linear, math::Vec3};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;

pub struct Glb {
    document: Value,
    binary: Vec<u8>,
}

impl Glb {
    pub fn new() -> Self {
        Self { document: json!({"asset": {"version": "2.0", "generator": "Traceur"}, "scene": 0}), binary: Vec::new() }
    }

    /// Appends to one of the document's lists, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.document[list].take().as_array_mut().map(std::mem::take).unwrap_or_default();
        let index = items.len();
        items.push(item);
        self.document[list] = items.into();
        index
    }

    /// The colour is sRGB, as a picker gives it.
    pub fn material(&mut self, name: &str, [red, green, blue]: [u8; 3], roughness: f32) -> usize {
        let color = [red, green, blue, 255].map(|channel| settled(to_linear(f32::from(channel) / 255.0)));
        let surface = json!({"baseColorFactor": color, "metallicFactor": 0.0, "roughnessFactor": roughness});
        self.push("materials", json!({"name": name, "pbrMetallicRoughness": surface}))
    }

    pub fn floats<const N: usize>(&mut self, rows: impl IntoIterator<Item = [f32; N]>) -> usize {
        let rows: Vec<_> = rows.into_iter().map(|row| row.map(settled)).collect();
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..N).map(|column| rows.iter().map(|row| row[column]).reduce(pick)).collect()
        };
        let accessor = self.accessor(rows.iter().flatten().flat_map(|value| value.to_le_bytes()), FLOAT, N, rows.len());
        self.document["accessors"][accessor]["min"] = json!(bound(f32::min));
        self.document["accessors"][accessor]["max"] = json!(bound(f32::max));
        accessor
    }

    pub fn primitive(&mut self, shape: &Shape, material: usize, skinned: bool) -> Value {
        let vertices = || shape.vertices.iter();
        // The engine's lighting needs tangents even without a normal map.
        let tangent = |vertex: &Vertex| vertex.normal.cross(&Vec3::new(0.31, 0.17, 0.93)).normalize().push(1.0).into();
        let mut attributes = json!({
            "POSITION": self.floats::<3>(vertices().map(|vertex| vertex.position.into())),
            "NORMAL": self.floats::<3>(vertices().map(|vertex| vertex.normal.into())),
            "TANGENT": self.floats::<4>(vertices().map(tangent)),
            "TEXCOORD_0": self.floats::<2>(vertices().map(|vertex| vertex.position.xy().into())),
        });
        if skinned {
            let bones = vertices()
                .flat_map(|vertex| [vertex.skin.0, if vertex.skin.2 > 0.0 { vertex.skin.1 } else { 0 }, 0, 0]);
            let bytes = bones.flat_map(|bone| (bone as u16).to_le_bytes());
            attributes["JOINTS_0"] = self.accessor(bytes, UNSIGNED_SHORT, 4, shape.vertices.len()).into();
            attributes["WEIGHTS_0"] =
                self.floats(vertices().map(|vertex| [1.0 - settled(vertex.skin.2), vertex.skin.2, 0.0, 0.0])).into();
        }
        let indices = shape.triangles.iter().flatten().flat_map(|index| index.to_le_bytes());
        let indices = self.accessor(indices, UNSIGNED_SHORT, 1, 3 * shape.triangles.len());
        json!({"attributes": attributes, "indices": indices, "material": material})
    }

    pub fn finish(mut self, roots: &[usize]) -> Vec<u8> {
        self.push("scenes", json!({"nodes": roots}));
        self.push("buffers", json!({"byteLength": self.binary.len()}));
        let (json, header) =
            (self.document.to_string().into_bytes(), Header { magic: *b"glTF", version: 2, length: 0 });
        gltf::Glb { header, json: json.into(), bin: Some(self.binary.into()) }.to_vec().expect("a Vec takes any write")
    }

    fn accessor(&mut self, bytes: impl Iterator<Item = u8>, component: u32, width: usize, count: usize) -> usize {
        let offset = self.binary.len();
        self.binary.extend(bytes);
        let view = self
            .push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": self.binary.len() - offset}));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": kind, "count": count}))
    }
}
