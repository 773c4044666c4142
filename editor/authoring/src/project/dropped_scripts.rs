//! Finds the scripts that the engine left out, without a word, when it loaded a scene.

use super::{LoadError, Project};
use fyrox::{
    core::{futures::executor::block_on, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    scene::{Scene, node::Node},
};
use std::{collections::HashMap, path::Path};
use traceur::internal::NodeName;

impl Project {
    /// Like [`Self::scene`], but for a scene that is to be saved again, and so must have lost nothing.
    pub fn whole_scene(&self, path: &Path) -> Result<Scene, LoadError> {
        let scene = self.scene(path)?;
        if let Some(missing) = self.missing_prefab(path) {
            return Err(LoadError::new(path, format!("{missing}, and saving would drop it")));
        }
        let nodes = self.dropped_scripts(path, &scene).join(", ");
        let refusal = || {
            LoadError::new(
                path,
                format!("this command cannot load some scripts of {nodes}, and saving would drop them; use the editor"),
            )
        };
        nodes.is_empty().then_some(scene).ok_or_else(refusal)
    }

    /// The names of the nodes that lost a script when a scene was loaded.
    pub fn dropped_scripts(&self, path: &Path, scene: &Scene) -> Vec<String> {
        let stored = block_on(self.engine.resource_manager.resource_io().load_file(path)).ok();
        let text = stored
            .and_then(|bytes| Visitor::load_from_memory(&bytes).ok())
            .map(|visitor| visitor.save_ascii_to_string())
            .unwrap_or_default();
        let counts = script_counts(&text);
        let has_lost = |(handle, node): &(Handle<Node>, &Node)| {
            counts.get(&handle.index()).is_some_and(|&count| node.scripts().count() < count)
        };
        scene.graph.pair_iter().filter(has_lost).map(|(_, node)| NodeName::of(node).to_string()).collect()
    }
}

/// How many scripts each node of a saved scene has, by its index. The visitor's tree is private, so
/// its text is read: the nodes are the items of the shallowest pool, in any order.
fn script_counts(text: &str) -> HashMap<u32, usize> {
    let lines = text.lines().map(|line| (line.len() - line.trim_start().len(), line.trim_start()));
    let pools = lines.clone().enumerate().filter(|(_, (_, line))| line.starts_with("Records["));
    let Some((start, (pool_depth, _))) = pools.min_by_key(|(_, (depth, _))| *depth) else { return HashMap::new() };
    let (mut counts, mut node) = (HashMap::new(), None);
    for (depth, line) in lines.skip(start + 1) {
        if depth <= pool_depth + 1 && !line.starts_with('{') {
            node = line.strip_prefix("Item").and_then(|rest| rest.split('[').next()?.parse().ok());
        } else if let Some(node) = node.filter(|_| line.starts_with("ScriptData[")) {
            *counts.entry(node).or_default() += 1;
        }
    }
    counts
}
