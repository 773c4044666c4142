//! A glTF document with its buffers, which can be added to.

use super::Container;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

pub struct Plain {
    pub document: Value,
    /// One for each of the document's.
    pub buffers: Vec<Vec<u8>>,
    /// The rotation and scale that bring it to metres with Y up, unless it is so already.
    pub conversion: Option<([f32; 4], [f32; 3])>,
}

impl Plain {
    pub(super) fn new() -> Self {
        Self { document: json!({"asset": {"version": "2.0"}}), buffers: Vec::new(), conversion: None }
    }

    pub(super) fn of(Container { document, binary, .. }: Container) -> Self {
        let mut model = Self { document, ..Self::new() };
        model.buffers = vec![Vec::new(); model.list("buffers").len()];
        if let Some(own) = model.list("buffers").iter().position(|buffer| buffer["uri"].is_null()) {
            model.buffers[own] = binary.unwrap_or_default();
        }
        model
    }

    /// One of the document's lists.
    pub fn list(&self, name: &str) -> &[Value] {
        self.document[name].as_array().map_or(&[], Vec::as_slice)
    }

    /// Appends to one of the lists, and returns the index.
    pub(super) fn push(&mut self, list: &str, item: Value) -> usize {
        append(&mut self.document[list], item)
    }

    /// The bytes of a view, or of anything else that has a `buffer`, a `byteOffset` and a `byteLength`.
    pub(super) fn bytes(&self, view: &Value) -> Option<&[u8]> {
        let buffer = self.buffers.get(view["buffer"].as_u64()? as usize)?;
        buffer.get(view["byteOffset"].as_u64().unwrap_or(0) as usize..)?.get(..view["byteLength"].as_u64()? as usize)
    }

    /// Returns a view of it, which is in no list yet.
    pub(super) fn add_buffer(&mut self, bytes: Vec<u8>) -> Value {
        let length = bytes.len();
        self.buffers.push(bytes);
        json!({"buffer": self.push("buffers", json!({"byteLength": length})), "byteLength": length})
    }

    pub(super) fn add_view(&mut self, bytes: Vec<u8>) -> usize {
        let view = self.add_buffer(bytes);
        self.push("bufferViews", view)
    }

    /// Adds an accessor whose elements have `width` numbers each.
    pub(super) fn add_floats(&mut self, width: usize, numbers: impl IntoIterator<Item = f32>) -> usize {
        self.add_accessor(FLOAT, width, numbers.into_iter().flat_map(f32::to_le_bytes).collect())
    }

    pub(super) fn add_indices(&mut self, indices: impl IntoIterator<Item = u32>) -> usize {
        self.add_accessor(UNSIGNED_INT, 1, indices.into_iter().flat_map(u32::to_le_bytes).collect())
    }

    /// Adds keys for one of a node's properties to an animation, which is in no list yet.
    pub(super) fn add_channel(
        &mut self,
        animation: &mut Value,
        node: usize,
        path: &str,
        times: usize,
        values: Vec<f32>,
    ) {
        let width = match path {
            "rotation" => 4,
            "weights" => 1,
            _ => 3,
        };
        let sampler = json!({"input": times, "output": self.add_floats(width, values)});
        let sampler = append(&mut animation["samplers"], sampler);
        append(&mut animation["channels"], json!({"sampler": sampler, "target": {"node": node, "path": path}}));
    }

    fn add_accessor(&mut self, component: u32, width: usize, bytes: Vec<u8>) -> usize {
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let (count, view) = (bytes.len() / (4 * width), self.add_view(bytes));
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": kind, "count": count}))
    }
}

/// Starts the list if there is none, and returns the index.
pub(super) fn append(list: &mut Value, item: Value) -> usize {
    match list {
        Value::Array(items) => {
            items.push(item);
            items.len() - 1
        }
        other => {
            *other = Value::Array(vec![item]);
            0
        }
    }
}
