//! The resource loader of every kind of model, prefabs included.

use super::{Format, ModelError, file::File, materials::Pictures, nodes, shader};
use crate::text::one_line;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{
        TypeUuidProvider, Uuid,
        futures::FutureExt,
        log::Log,
        visitor::{CURRENT_VERSION, Visitor},
    },
    graph::NodeMapping,
    resource::{
        gltf::GltfLoader,
        model::{Model, loader::ModelLoader},
    },
};
use std::{
    io::Read,
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::Arc,
};

const SCENE_EXTENSION: &str = "rgs";

/// The first loader of an extension is the one that is asked, so it takes the place of the engine's first, which is glTF's.
pub(crate) fn install(resources: &ResourceManager) {
    let mut state = resources.state();
    for shader in shader::all() {
        state.built_in_resources.add(shader.clone());
    }
    let mut loaders = state.loaders.lock();
    let Some(stock) = loaders.find::<ModelLoader>() else { return };
    let prefabs = ModelLoader {
        resource_manager: stock.resource_manager.clone(),
        serialization_context: stock.serialization_context.clone(),
        dyn_type_constructors: stock.dyn_type_constructors.clone(),
        default_import_options: stock.default_import_options.clone(),
    };
    match loaders.find_mut::<ModelFileLoader>() {
        Some(own) => own.prefabs = prefabs,
        None => _ = loaders.try_replace::<GltfLoader, _>(ModelFileLoader { prefabs, pictures: Pictures::default() }),
    }
}

/// The engine reads a scene of a later format as if it were of its own, and would save it so.
pub fn check_scene_version(bytes: &[u8]) -> Result<(), ModelError> {
    let version = match bytes.split_first_chunk::<4>() {
        Some((magic, rest)) if magic == Visitor::MAGIC_BINARY_CURRENT.as_bytes() => {
            rest.first_chunk().map(|version| u32::from_le_bytes(*version))
        }
        Some((magic, rest)) if magic == Visitor::MAGIC_ASCII_CURRENT.as_bytes() => {
            let mut header = String::new();
            let _ = rest.take(16).read_to_string(&mut header);
            header.split([':', ';']).nth(1).and_then(|version| version.trim().parse().ok())
        }
        _ => None,
    };
    match version {
        Some(version) if version > CURRENT_VERSION => Err(ModelError::LaterScene(version)),
        _ => Ok(()),
    }
}

struct ModelFileLoader {
    prefabs: ModelLoader,
    pictures: Pictures,
}

impl ResourceLoader for ModelFileLoader {
    fn extensions(&self) -> &[&str] {
        &[SCENE_EXTENSION, "gltf", "glb", "vrm", "fbx", "bvh"]
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        extension.eq_ignore_ascii_case(SCENE_EXTENSION)
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let (pictures, prefab) = (self.pictures.clone(), self.prefabs.load(path.clone(), io.clone()));
        Box::pin(async move {
            let loading = async {
                match Format::of(&path) {
                    Some(_) => load_model(&path, &*io, &pictures).await,
                    None => load_prefab(&path, &*io, prefab).await,
                }
            };
            // The resource manager would wait for ever if a loader panicked.
            let loaded = AssertUnwindSafe(loading).catch_unwind().await;
            loaded.unwrap_or_else(|_| Err(ModelError::damaged("it breaks the rules of its format"))).map_err(|error| {
                // The engine only notes a failure among its everyday messages.
                Log::err(one_line(format!("{} cannot be loaded: {error}", path.display())));
                LoadError::new(error)
            })
        })
    }
}

async fn load_model(path: &Path, io: &dyn ResourceIo, pictures: &Pictures) -> Result<LoaderPayload, ModelError> {
    let scene = nodes::build(&File::read(path, io).await?, pictures)?;
    for omission in nodes::omissions(&scene.graph[scene.graph.get_root()]) {
        Log::err(one_line(format!("{} {omission}", path.display())));
    }
    Ok(LoaderPayload::new(Model::new(NodeMapping::UseNames, scene)))
}

async fn load_prefab(
    path: &Path,
    io: &dyn ResourceIo,
    loading: BoxedLoaderFuture,
) -> Result<LoaderPayload, ModelError> {
    check_scene_version(&io.load_file(path).await.map_err(ModelError::unreadable)?)?;
    loading.await.map_err(|error| ModelError::NotAScene(error.to_string()))
}
