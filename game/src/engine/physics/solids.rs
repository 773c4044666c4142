//! Tells the world, which knows nothing of characters, which bodies are theirs.

use super::EngineBodies;
use crate::sim::{character::Character, collision::SolidIndex};
use fyrox::scene::{graph::Graph, node::Node};

impl Default for SolidIndex {
    fn default() -> Self {
        Self::new(is_character)
    }
}

impl Default for EngineBodies {
    fn default() -> Self {
        Self::new(is_character)
    }
}

impl SolidIndex {
    /// The colliders of a scene that stop characters, as they are now.
    pub fn of(graph: &Graph) -> Self {
        let mut index = Self::default();
        index.update(graph);
        index
    }
}

fn is_character(node: &Node) -> bool {
    node.has_script::<Character>()
}
