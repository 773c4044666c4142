//! A project's files, loaded into an engine that is stepped by hand.

mod claim;
mod files;
mod losses;
mod missing;
mod saving;
mod sharing;

pub use claim::Claim;
pub use missing::know_ids;
pub use saving::{Drafts, SaveError, meta_text, remove_abandoned_drafts, write_scene, write_whole};
pub(crate) use sharing::SharedProject;

use files::ProjectFiles;
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager, untyped::UntypedResource},
    core::{Uuid, futures::executor::block_on, log::Log, task::TaskPool, visitor::Visitor},
    engine::{Engine, EngineInitParams, GraphicsContextParams, SerializationContext},
    gui::constructor::new_widget_constructor_container,
    plugin::Plugin,
    resource::model::ModelResource,
    scene::{Scene, SceneLoader},
    script::constructor::ScriptConstructor,
};
use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{
        Arc, Once, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};
use thiserror::Error;
use traceur::{
    Traceur,
    internal::{ClipLibrary, Format, LinkedFile, check_scene_version, links_of},
};

/// A file that could not be loaded.
#[derive(Debug, Error)]
#[error("{} cannot be loaded: {cause}", path.display())]
pub struct LoadError {
    pub path: PathBuf,
    pub cause: String,
}

impl LoadError {
    fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// The path of a shipped prefab, from the project's root.
pub fn prefab_path(name: &str) -> PathBuf {
    format!("data/prefabs/{}.rgs", name.strip_suffix(".rgs").unwrap_or(name)).into()
}

/// The nearest folder, at or above a path, that has the kit's prefabs.
pub fn enclosing_project(path: &Path) -> Option<PathBuf> {
    let path = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?;
    path.ancestors().find(|folder| folder.join(prefab_path("player")).is_file()).map(Path::to_owned)
}

static GAME: OnceLock<fn(&mut Engine)> = OnceLock::new();

/// Has every project that is opened from now on know a game's own scripts.
pub fn use_game<P: Plugin + Default>() {
    GAME.get_or_init(|| |engine| engine.add_plugin(P::default()));
}

thread_local!(static LENT: RefCell<Option<Arc<SerializationContext>>> = const { RefCell::new(None) });

/// Has every project that this thread opens know the scripts of another engine, such as the editor's.
pub fn borrow_scripts(context: Arc<SerializationContext>) {
    LENT.set(Some(context));
}

fn add_borrowed_scripts(own: &SerializationContext, lent: &Arc<SerializationContext>) {
    for (&id, known) in lent.script_constructors.map().iter_mut() {
        let blank = (known.constructor)();
        let constructor =
            ScriptConstructor { constructor: Box::new(move || blank.clone()), name: known.name.clone(), ..*known };
        // The kit's own are there already.
        let _ = own.script_constructors.add_custom(id, constructor);
    }
}

/// An engine with the kit's scripts, which reads one project and never writes to it.
pub struct Project {
    pub engine: Engine,
    pub root: PathBuf,
    /// The resources that were asked for by name and failed, of which the caller has been told.
    refused: RefCell<Vec<Uuid>>,
    resources: Arc<Resources>,
}

/// A resource manager that is freed. The engine's loaders hold their manager, which would keep it, its threads and all that it
/// has loaded for ever. The flag is set once anything has failed to load: a prefab that uses it is then cached without that part.
struct Resources(ResourceManager, AtomicBool);

impl Drop for Resources {
    fn drop(&mut self) {
        let loaders = self.0.state().loaders.clone();
        drop(std::mem::take(&mut *loaders.lock()));
    }
}

impl Project {
    pub fn open(root: &Path) -> Result<Self, LoadError> {
        let files = Arc::new(ProjectFiles { root: root.to_owned() });
        let project = Self::with_resources(
            root,
            Arc::new(Resources(ResourceManager::new(files, Arc::new(TaskPool::new())), false.into())),
        )?;
        project.engine.resource_manager.update_or_load_registry();
        Ok(project)
    }

    /// Like [`Self::open`], but it keeps what this thread last loaded from the same project, for
    /// running one scenario after another.
    pub fn reopen(root: &Path) -> Result<Self, LoadError> {
        thread_local!(static LAST: Cell<Option<(PathBuf, Arc<Resources>)>> = const { Cell::new(None) });
        let last = LAST.take().filter(|(last, resources)| last == root && !resources.1.load(Ordering::Relaxed));
        let project = last.map_or_else(|| Self::open(root), |(_, resources)| Self::with_resources(root, resources))?;
        LAST.set(Some((root.to_owned(), project.resources.clone())));
        Ok(project)
    }

    fn with_resources(root: &Path, resources: Arc<Resources>) -> Result<Self, LoadError> {
        let resource_manager = resources.0.clone();
        Log::enable_writing_to_stdout(false);
        // Each engine adds these, and panics if they are there.
        resource_manager.state().constructors_container.map.lock().clear();
        let task_pool = resource_manager.task_pool();
        let serialization_context = Arc::new(SerializationContext::new());
        Traceur::register_scripts(&serialization_context);
        LENT.with_borrow(|lent| lent.iter().for_each(|lent| add_borrowed_scripts(&serialization_context, lent)));
        let engine = Engine::new(EngineInitParams {
            graphics_context_params: GraphicsContextParams::default(),
            serialization_context,
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Arc::default(),
            resource_manager,
            task_pool,
        });
        let mut engine = engine.map_err(|error| LoadError::new(root, error))?;
        Traceur::register_loaders(&engine.resource_manager);
        GAME.get().inspect(|add_plugin| add_plugin(&mut engine));
        Ok(Self { engine, root: root.to_owned(), refused: RefCell::default(), resources })
    }

    /// Loads a file of the project, by its path from the root. It fails if anything that the file uses does.
    pub fn resource<T: TypedResourceData>(&self, path: impl AsRef<Path>) -> Result<Resource<T>, LoadError> {
        let path = path.as_ref();
        self.require(path)?;
        let resource = self.engine.resource_manager.request::<T>(path);
        self.finish_loading(path, resource.clone().into_untyped()).map(|()| resource)
    }

    /// The same for a file of any kind that the engine has a loader for.
    pub fn any_resource(&self, path: &Path) -> Result<(), LoadError> {
        self.require(path)?;
        self.finish_loading(path, self.engine.resource_manager.request_untyped(path))
    }

    pub fn prefab(&self, name: &str) -> Result<ModelResource, LoadError> {
        self.resource(prefab_path(name))
    }

    /// Loads a scene from anywhere. It fails if anything that the scene uses does, which the engine would leave out.
    pub fn scene(&self, path: &Path) -> Result<Scene, LoadError> {
        self.scene_lacking(path, |_| false)
    }

    /// The same for an imported character, whose file of clips is about to be made anew, and so may be gone or damaged.
    pub(crate) fn scene_for_model(&self, path: &Path) -> Result<Scene, LoadError> {
        self.scene_lacking(path, |file| file.extension().is_some_and(|end| end == ClipLibrary::EXTENSION))
    }

    fn scene_lacking(&self, path: &Path, may_lack: fn(&Path) -> bool) -> Result<Scene, LoadError> {
        self.require(path)?;
        let bytes = std::fs::read(self.root.join(path)).map_err(|error| LoadError::new(path, error))?;
        check_scene_version(&bytes).map_err(|error| LoadError::new(path, error))?;
        let engine = &self.engine;
        let mut scene = without_panic(path, async {
            let (context, constructors) = (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
            let loader = Visitor::load_from_memory(&bytes).and_then(|mut visitor| {
                let resources = engine.resource_manager.clone();
                SceneLoader::load("Scene", context, constructors, resources, &mut visitor, Some(path.to_owned()))
            });
            Ok(loader.map_err(|error| format!("it is not a whole Fyrox scene ({error})"))?.finish().await)
        })?;
        self.require_sources(path, may_lack)?;
        traceur::internal::restore_all_inheritance(&mut scene.graph);
        Ok(scene)
    }

    /// Loads a model or a file of clips from anywhere. Asking again costs nothing.
    pub fn model(&self, path: &Path) -> Result<ModelResource, LoadError> {
        self.require(path)?;
        Format::of(path).ok_or_else(|| LoadError::new(path, "it is not a .gltf, .glb, .vrm, .fbx or .bvh file"))?;
        self.resource(path)
    }

    /// The other files that a model uses.
    pub fn links_of(&self, model: &Path) -> Result<Vec<LinkedFile>, LoadError> {
        block_on(links_of(model, &*self.engine.resource_manager.resource_io()))
            .map_err(|error| LoadError::new(model, error))
    }

    fn finish_loading(&self, path: &Path, resource: UntypedResource) -> Result<(), LoadError> {
        if let Err(error) = block_on(resource.clone()) {
            self.refused.borrow_mut().push(resource.resource_uuid());
            self.resources.1.store(true, Ordering::Relaxed);
            return Err(LoadError::new(path, error));
        }
        self.require_sources(path, |_| false)
    }

    /// Has a file load under the id of its copy, which need not have been written yet. Returns that id.
    pub(crate) fn stand_in(&self, file: &Path, copy: &Path) -> Uuid {
        let id = self.id_of(copy);
        self.engine.resource_manager.state().resource_registry.lock().modify().register(id, file.to_owned());
        id
    }

    /// The id in a file's `.meta` file, or else a new one.
    pub(crate) fn id_of(&self, file: &Path) -> Uuid {
        let meta = std::fs::read(self.root.join(file).with_added_extension("meta"));
        meta.ok().and_then(|meta| missing::id_in(&meta)).unwrap_or_else(Uuid::new_v4)
    }

    fn require(&self, path: &Path) -> Result<(), LoadError> {
        let exists = self.engine.resource_manager.resource_io().exists_sync(path);
        exists.then_some(()).ok_or_else(|| LoadError::new(path, "there is no such file"))
    }
}

/// The engine's readers panic on some damaged files. This makes that an error, with no backtrace.
fn without_panic<T>(path: &Path, loading: impl Future<Output = Result<T, String>>) -> Result<T, LoadError> {
    thread_local!(static LOADING: Cell<bool> = const { Cell::new(false) });
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let loud = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !LOADING.get() {
                loud(info);
            }
        }));
    });
    LOADING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| block_on(loading)));
    LOADING.set(false);
    result.unwrap_or_else(|_| Err("it is damaged".to_owned())).map_err(|cause| LoadError::new(path, cause))
}

/// Whether the name of a file or a folder begins with a dot.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
