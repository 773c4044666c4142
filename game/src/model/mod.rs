//! Reads glTF, GLB and VRM files, for the editor, the game and the command alike.
//!
//! It takes the place of the engine's importer, which gives nodes the wrong meshes, drops separate
//! pictures, and refuses or panics on much that a valid file may do. Nodes keep the names and surfaces
//! that the engine gave them, since saved scenes find them by those.

mod accessor;
mod clips;
mod error;
mod file;
mod geometry;
mod lights;
mod links;
mod materials;
mod names;
mod nodes;
mod shader;
mod surfaces;

pub use error::ModelError;
pub use file::Container;
pub use links::linked_file;
pub use nodes::HUMANOID_PART;

use crate::text::one_line;
use file::File;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid, log::Log},
    graph::NodeMapping,
    resource::{gltf::GltfLoader, model::Model},
};
use materials::Pictures;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::Arc,
};

const EXTENSIONS: [&str; 3] = ["gltf", "glb", "vrm"];

/// Whether a file is named as one that this loader reads.
pub fn is_gltf(path: &Path) -> bool {
    path.extension().is_some_and(|end| EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

pub(crate) fn install(resources: &ResourceManager) {
    let mut state = resources.state();
    for shader in shader::all() {
        state.built_in_resources.add(shader.clone());
    }
    let mut loaders = state.loaders.lock();
    if loaders.find::<Loader>().is_none() && loaders.try_replace::<GltfLoader, _>(Loader::default()).is_none() {
        loaders.set(Loader::default());
    }
}

#[derive(Default)]
struct Loader {
    pictures: Pictures,
}

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        &EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let pictures = self.pictures.clone();
        Box::pin(async move {
            // The engine only notes a failure among its everyday messages.
            let report = |error: ModelError| {
                Log::err(one_line(format!("{} cannot be loaded: {error}", path.display())));
                LoadError::new(error)
            };
            let file = File::read(&path, &*io).await.map_err(report)?;
            // The resource manager would wait for ever if a loader panicked.
            let scene = catch_unwind(AssertUnwindSafe(|| nodes::build(&file, &pictures)));
            let scene = scene.unwrap_or_else(|_| Err(ModelError::damaged("it breaks the rules of glTF")));
            Ok(LoaderPayload::new(Model::new(NodeMapping::UseNames, scene.map_err(report)?)))
        })
    }
}
