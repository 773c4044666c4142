//! A scratch project in which generated files can be loaded by those that come after them.

use crate::{Outcome, install};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{Uuid, reflect::prelude::*, visitor::Visitor},
    graph::SceneGraph,
    scene::{
        Scene,
        base::{Base, SceneNodeId},
    },
};
use sha2::{Digest, Sha256};
use std::{collections::BTreeMap, path::Path};
use tempfile::TempDir;
use traceur_authoring::project::{Project, meta_text};

/// Files by their paths from the project's root.
pub type Files = BTreeMap<String, Vec<u8>>;

pub struct Workshop {
    pub files: Files,
    pub project: Project,
    folder: TempDir,
}

/// An id that depends on a name alone. The engine would draw a random one.
pub fn stable_id(name: &str) -> Uuid {
    let digest = Sha256::digest(name);
    Uuid::from_bytes(std::array::from_fn(|index| digest[index]))
}

impl Workshop {
    pub fn new() -> Outcome<Self> {
        let folder = TempDir::new()?;
        Ok(Self { files: Files::new(), project: Project::open(folder.path())?, folder })
    }

    /// Adds a file, and the `.meta` file by whose id scenes name it.
    pub fn add(&mut self, path: impl AsRef<Path>, bytes: Vec<u8>) -> Outcome {
        let path = path.as_ref().to_string_lossy().into_owned();
        let meta = meta_text(stable_id(&path));
        for (path, bytes) in [(format!("{path}.meta"), meta.into_bytes()), (path, bytes)] {
            install::write(&self.folder.path().join(&path), &bytes)?;
            self.files.insert(path, bytes);
        }
        self.project.engine.resource_manager.update_or_load_registry();
        Ok(())
    }

    pub fn load<T: TypedResourceData>(&self, path: impl AsRef<Path>) -> Outcome<Resource<T>> {
        Ok(self.project.resource(path)?)
    }

    /// Adds a scene as text, as the editor saves it.
    pub fn add_scene(&mut self, path: impl AsRef<Path>, scene: Scene) -> Outcome {
        let visitor = visited(path.as_ref(), scene)?;
        self.add(path, visitor.save_ascii_to_string().into_bytes())
    }

    /// Adds a scene in the engine's binary form, which is smaller and loads faster.
    pub fn add_binary_scene(&mut self, path: impl AsRef<Path>, scene: Scene) -> Outcome {
        let visitor = visited(path.as_ref(), scene)?;
        self.add(path, visitor.save_binary_to_vec()?)
    }
}

fn visited(path: &Path, mut scene: Scene) -> Outcome<Visitor> {
    for (index, node) in scene.graph.linear_iter_mut().enumerate() {
        let id = SceneNodeId(stable_id(&format!("{}/{index}", path.display())));
        let base: &mut Base = node;
        base.set_field("instance_id", Box::new(id), &mut |result| assert!(result.is_ok(), "a node has an instance id"));
    }
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor)?;
    Ok(visitor)
}
