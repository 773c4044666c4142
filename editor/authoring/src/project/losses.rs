//! Finds what the engine leaves out, without a word, when it loads a scene: scripts that it cannot make, and
//! instances whose prefab or model does not load.

use super::{LoadError, Project, prefab_path};
use fyrox::{
    core::{
        futures::executor::block_on,
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph},
};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};
use traceur::internal::one_line;

/// What each kind of node calls the part that all nodes have.
const BASES: [&str; 3] = ["Base", "BaseLight", "Common"];

/// A node as it was saved.
#[derive(Default)]
struct StoredNode {
    index: u32,
    name: String,
    scripts: u32,
    /// What it is the root of an instance of.
    prefab: Option<ModelResource>,
}

impl Project {
    /// Like [`Self::scene`], but for a scene that is to be saved again, and so must have lost nothing.
    pub fn whole_scene(&self, path: &Path) -> Result<Scene, LoadError> {
        let scene = self.scene(path)?;
        if let Some(missing) = self.missing_prefab(path, &mut HashSet::new()) {
            return Err(LoadError::new(path, format!("{missing}, and saving would drop it")));
        }
        self.require_scripts(path, &scene.graph)?;
        Ok(scene)
    }

    /// Fails if a scene or a prefab lost a script as it was loaded.
    pub fn require_scripts(&self, path: &Path, graph: &Graph) -> Result<(), LoadError> {
        refuse_if_any(path, self.dropped_scripts(path, graph))
    }

    /// Likewise for one of the project's prefabs, by name.
    pub fn require_prefab_scripts(&self, name: &str) -> Result<(), LoadError> {
        let prefab = self.prefab(name)?;
        // Reading the file again may ask for resources, which waits for this one.
        let stored = self.stored_nodes(&prefab_path(name));
        refuse_if_any(&prefab_path(name), lost_scripts(stored, &prefab.data_ref().get_scene().graph))
    }

    /// The names of the nodes that lost a script as they were loaded.
    pub fn dropped_scripts(&self, path: &Path, graph: &Graph) -> Vec<String> {
        lost_scripts(self.stored_nodes(path), graph)
    }

    /// A sentence about the first instance, in a scene or in its prefabs, that has nothing to be an instance of.
    fn missing_prefab(&self, scene: &Path, seen: &mut HashSet<PathBuf>) -> Option<String> {
        self.stored_nodes(scene)?.into_iter().find_map(|StoredNode { name, prefab, .. }| {
            let Some(path) = self.engine.resource_manager.resource_path(prefab.as_ref()?) else {
                return Some(format!("the prefab or model of {name} is missing"));
            };
            if !seen.insert(path.clone()) {
                return None;
            }
            match block_on(prefab?) {
                Err(cause) => Some(format!("{}, the source of {name}, cannot be loaded: {cause}", path.display())),
                Ok(_) if path.extension()? != "rgs" => None,
                Ok(_) => Some(format!("in {}, {}", path.display(), self.missing_prefab(&path, seen)?)),
            }
        })
    }

    fn stored_nodes(&self, scene: &Path) -> Option<Vec<StoredNode>> {
        let mut visitor = Visitor::load_from_memory(&std::fs::read(self.root.join(scene)).ok()?).ok()?;
        visitor.blackboard.register(Arc::new(self.engine.resource_manager.clone()));
        within(&mut visitor, &["Scene", "Graph", "Pool", "Records"], &mut |records| {
            let mut count = 0_u32;
            count.visit("Length", records).ok()?;
            let nodes = (0..count).filter_map(|index| {
                let node =
                    within(records, &[&format!("Item{index}"), "Payload", "Data", "NodeData"], &mut stored_node)?;
                Some(StoredNode { index, ..node })
            });
            Some(nodes.collect())
        })
    }
}

fn lost_scripts(stored: Option<Vec<StoredNode>>, graph: &Graph) -> Vec<String> {
    let has_lost = |stored: &StoredNode| {
        let node = graph.try_get_node(graph.handle_from_index(stored.index));
        node.is_ok_and(|node| node.scripts().count() < stored.scripts as usize)
    };
    stored
        .into_iter()
        .flatten()
        .filter(has_lost)
        .map(|stored| one_line(if stored.name.is_empty() { "an unnamed node" } else { &stored.name }))
        .collect()
}

fn refuse_if_any(path: &Path, nodes: Vec<String>) -> Result<(), LoadError> {
    let advice = "If they are your own, use the project's own command, `cargo traceur`";
    let refusal =
        || LoadError::new(path, format!("this command cannot load some scripts of {}. {advice}", nodes.join(", ")));
    nodes.is_empty().then_some(()).ok_or_else(refusal)
}

fn stored_node(visitor: &mut Visitor) -> Option<StoredNode> {
    if let Some(base) = BASES.into_iter().find(|base| visitor.has_region(base)) {
        return within(visitor, &[base], &mut stored_node);
    }
    let (mut node, mut is_instance) = (StoredNode::default(), false);
    node.name.visit("Name", visitor).ok()?;
    within(visitor, &["Scripts"], &mut |scripts| node.scripts.visit("Length", scripts).ok());
    if is_instance.visit("IsResourceInstance", visitor).is_ok() && is_instance {
        node.prefab.visit("Resource", visitor).ok()?;
    }
    Some(node)
}

/// Reads in the region at the end of a path.
fn within<T>(visitor: &mut Visitor, path: &[&str], read: &mut dyn FnMut(&mut Visitor) -> Option<T>) -> Option<T> {
    match path.split_first() {
        Some((region, rest)) => within(&mut *visitor.enter_region(region).ok()?, rest, read),
        None => read(visitor),
    }
}
