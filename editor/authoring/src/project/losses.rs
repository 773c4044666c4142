//! Finds what the engine leaves out, without a word, when it loads a scene: scripts and user data whose types it does not
//! know.

use super::{LoadError, Project, prefab_path};
use fyrox::{
    core::{
        Uuid,
        pool::Handle,
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use std::path::Path;
use traceur::internal::one_line;

/// What each kind of node calls the part that all nodes have.
const BASES: [&str; 3] = ["Base", "BaseLight", "Common"];

const OWN_COMMAND: &str = "For types of your own, use the project's own command, `cargo traceur`";

/// A node as it was saved.
#[derive(Default)]
struct StoredNode {
    handle: Handle<Node>,
    name: String,
    scripts: u32,
    /// The id of what it is the root of an instance of.
    prefab: Uuid,
}

impl Project {
    /// Like [`Self::scene`], but for a scene that is to be saved again, and so must have lost nothing.
    pub fn whole_scene(&self, path: &Path) -> Result<Scene, LoadError> {
        self.require_whole(path, self.scene(path)?)
    }

    /// Fails if a scene has lost anything as it was loaded.
    pub(crate) fn require_whole(&self, path: &Path, scene: Scene) -> Result<Scene, LoadError> {
        if scene.graph.user_data.0.is_none() && self.has_user_data(path) == Some(true) {
            let cause = format!("this command cannot load its User Data, and saving would drop that. {OWN_COMMAND}");
            return Err(LoadError::new(path, cause));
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
        let stored = self.stored_nodes(&prefab_path(name));
        refuse_if_any(&prefab_path(name), lost_scripts(stored, &prefab.data_ref().get_scene().graph))
    }

    /// The names of the nodes that lost a script as they were loaded.
    pub fn dropped_scripts(&self, path: &Path, graph: &Graph) -> Vec<String> {
        lost_scripts(self.stored_nodes(path), graph)
    }

    /// The name of the first instance that a scene has of a prefab or a model.
    pub(super) fn instance_of(&self, scene: &Path, prefab: Uuid) -> Option<String> {
        Some(self.stored_nodes(scene)?.into_iter().find(|node| node.prefab == prefab)?.name)
    }

    fn has_user_data(&self, scene: &Path) -> Option<bool> {
        let mut kind = Uuid::nil();
        within(&mut self.stored(scene)?, &["Scene", "Graph", "UserData"], &mut |data| {
            kind.visit("TypeUuid", data).ok()
        })?;
        Some(!kind.is_nil())
    }

    fn stored(&self, scene: &Path) -> Option<Visitor> {
        Visitor::load_from_memory(&std::fs::read(self.root.join(scene)).ok()?).ok()
    }

    fn stored_nodes(&self, scene: &Path) -> Option<Vec<StoredNode>> {
        let mut visitor = self.stored(scene)?;
        within(&mut visitor, &["Scene", "Graph", "Pool", "Records"], &mut |records| {
            let mut count = 0_u32;
            count.visit("Length", records).ok()?;
            let nodes = (0..count).filter_map(|index| {
                within(records, &[&format!("Item{index}")], &mut |record| {
                    let mut generation = 0_u32;
                    generation.visit("Generation", record).ok()?;
                    let node = within(record, &["Payload", "Data", "NodeData"], &mut stored_node)?;
                    Some(StoredNode { handle: Handle::new(index, generation), ..node })
                })
            });
            Some(nodes.collect())
        })
    }
}

fn lost_scripts(stored: Option<Vec<StoredNode>>, graph: &Graph) -> Vec<String> {
    let has_lost = |stored: &StoredNode| {
        // A node that its prefab no longer has is removed, and another may have taken its place in the pool.
        let node = graph.try_get_node(stored.handle);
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
    let refusal = || {
        LoadError::new(path, format!("this command cannot load some scripts of {}. {OWN_COMMAND}", nodes.join(", ")))
    };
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
        within(visitor, &["Resource", "Data"], &mut |resource| node.prefab.visit("Uuid", resource).ok());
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
