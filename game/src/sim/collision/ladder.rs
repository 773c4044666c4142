//! The one mark that a move needs.

use crate::settings::prelude::*;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};

settings! {
    /// Put on a collider, or on its body, to make it a ladder. It is climbed on its wide faces.
    pub struct Ladder("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b760") {
        /// Distance between its rungs, in metres. The first is that far above its foot.
        #[reflect(min_value = 0.1, max_value = 0.6, step = 0.01)]
        rung_spacing: f32 = 0.3,
    }
}

impl ScriptTrait for Ladder {}

impl Ladder {
    pub(super) fn on(graph: &Graph, collider: Handle<Node>) -> Option<&Self> {
        let collider = graph.try_get_node(collider).ok()?;
        collider.try_get_script().or_else(|| graph.try_get_node(collider.parent()).ok()?.try_get_script())
    }
}
