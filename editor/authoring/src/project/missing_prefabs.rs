//! Finds the instances that the engine deletes, without an error, when their prefab or model does not load.

use super::Project;
use fyrox::{
    core::{
        futures::executor::block_on,
        visitor::{Visit, Visitor},
    },
    scene::graph::Graph,
};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};
use traceur::internal::NodeName;

impl Project {
    /// A sentence about the first instance, in a scene or in its prefabs, that has nothing to be an instance of.
    pub fn missing_prefab(&self, scene: &Path) -> Option<String> {
        self.first_missing(scene, &mut HashSet::new())
    }

    fn first_missing(&self, scene: &Path, seen: &mut HashSet<PathBuf>) -> Option<String> {
        let graph = self.stored_graph(scene)?;
        graph.linear_iter().filter(|node| node.is_resource_instance_root()).find_map(|node| {
            let (prefab, name) = (node.resource()?, NodeName::of(node));
            let Some(path) = self.engine.resource_manager.resource_path(&prefab) else {
                return Some(format!("the prefab or model of {name} is missing"));
            };
            if !seen.insert(path.clone()) {
                return None;
            }
            match block_on(prefab) {
                Err(cause) => Some(format!("{}, the source of {name}, cannot be loaded: {cause}", path.display())),
                Ok(_) if path.extension()? != "rgs" => None,
                Ok(_) => Some(format!("in {}, {}", path.display(), self.first_missing(&path, seen)?)),
            }
        })
    }

    /// A scene's nodes as they were saved, before the engine has compared them with their prefabs.
    fn stored_graph(&self, scene: &Path) -> Option<Graph> {
        let mut visitor = Visitor::load_from_memory(&std::fs::read(self.root.join(scene)).ok()?).ok()?;
        visitor.blackboard.register(self.engine.serialization_context.clone());
        visitor.blackboard.register(self.engine.dyn_type_constructors.clone());
        visitor.blackboard.register(Arc::new(self.engine.resource_manager.clone()));
        let mut graph = Graph::default();
        graph.visit("Graph", &mut *visitor.enter_region("Scene").ok()?).ok()?;
        Some(graph)
    }
}
