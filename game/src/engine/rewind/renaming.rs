//! Changes the handles in saved state, for a scene in which the same characters have other nodes.

use crate::data::{decode, encode};
use ciborium::Value;
use fyrox::{core::pool::Handle, fxhash::FxHashMap, scene::node::Node};
use serde::{Serialize, de::DeserializeOwned};

/// For each recorded node that is now another, that other.
#[derive(Clone, Debug, Default)]
pub struct Renaming(FxHashMap<Handle<Node>, Handle<Node>>);

impl Renaming {
    /// Has a recorded node stand for another from now on.
    pub fn insert(&mut self, recorded: Handle<Node>, now: Handle<Node>) {
        if recorded == now {
            self.0.remove(&recorded)
        } else {
            self.0.insert(recorded, now)
        };
    }

    /// The node that a recorded one is now.
    pub fn node(&self, recorded: Handle<Node>) -> Handle<Node> {
        self.0.get(&recorded).copied().unwrap_or(recorded)
    }

    /// A copy with every handle changed.
    pub fn of<T: Clone + Serialize + DeserializeOwned>(&self, value: &T) -> Result<T, String> {
        if self.0.is_empty() { Ok(value.clone()) } else { decode(&self.rename(encode(value)?)?) }
    }

    /// The same for a value's bytes.
    pub(super) fn rename(&self, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
        if self.0.is_empty() { Ok(bytes) } else { self.rewrite(&bytes, 0) }
    }

    fn rewrite(&self, bytes: &[u8], depth: u8) -> Result<Vec<u8>, String> {
        let mut value = decode(bytes)?;
        self.visit(&mut value, depth);
        encode(&value)
    }

    /// A game's own state is packed, and its type is not known. A handle is known by its two fields.
    fn visit(&self, value: &mut Value, depth: u8) {
        const DEEPEST_PACKING: u8 = 4;
        match value {
            Value::Map(fields) if fields.len() == 2 && fields[1].0.as_text() == Some("generation") => {
                let renamed = value.deserialized().ok().and_then(|node| Value::serialized(self.0.get(&node)?).ok());
                renamed.into_iter().for_each(|renamed| *value = renamed);
            }
            Value::Map(fields) => {
                fields.iter_mut().flat_map(|(key, field)| [key, field]).for_each(|own| self.visit(own, depth))
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.visit(item, depth)),
            Value::Bytes(packed) if depth < DEEPEST_PACKING => {
                self.rewrite(packed, depth + 1).map(|rewritten| *packed = rewritten).ok();
            }
            _ => {}
        }
    }
}
