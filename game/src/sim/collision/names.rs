//! Nodes in messages.

use crate::{sim::Id, text::one_line};
use fyrox::core::pool::ErasedHandle;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A node as a message names it. Its handle is the same in the editor and in Play, whereas its
/// instance id is shared with every other instance of its prefab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NodeName {
    /// The name in the World Viewer.
    pub name: String,
    /// The node.
    pub handle: ErasedHandle,
}

impl NodeName {
    pub(crate) fn new(name: &str, id: Id) -> Self {
        Self { name: name.to_owned(), handle: id.into() }
    }
}

impl fmt::Display for NodeName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&one_line(if self.name.is_empty() { "An unnamed body" } else { &self.name }))
    }
}
