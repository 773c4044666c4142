//! Names the files that a scene or a prefab uses, and that did not load. Scenes know files only by the ids in their `.meta`
//! files, so the name of one that is gone has to be found elsewhere.

use super::{LoadError, Project, is_hidden};
use fyrox::{
    asset::{
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
        state::ResourceState,
        untyped::UntypedResource,
    },
    core::{Uuid, futures::executor::block_on},
};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{OnceLock, atomic::Ordering},
};
use walkdir::WalkDir;

/// So many files are named as ones that may have lost their `.meta` file.
const MOST_SUSPECTS: usize = 5;

static KNOWN_IDS: OnceLock<Vec<(Uuid, PathBuf)>> = OnceLock::new();

/// Tells every project where some files belong, by the paths and the contents of their `.meta` files.
pub fn know_ids<'a>(metas: impl Iterator<Item = (&'a Path, &'a [u8])>) {
    KNOWN_IDS.get_or_init(|| metas.filter_map(|(meta, text)| Some((id_in(text)?, meta.with_extension("")))).collect());
}

impl Project {
    /// Waits for all that `user` has asked for, and fails with the name of each file that did not load.
    pub(super) fn require_sources(&self, user: &Path, may_lack: fn(&Path) -> bool) -> Result<(), LoadError> {
        let all_that = |test: fn(&UntypedResource) -> bool| {
            let all = self.engine.resource_manager.state().resources();
            Vec::from_iter(all.into_iter().filter(test))
        };
        while let Some(pending) = all_that(UntypedResource::is_loading).pop() {
            drop(block_on(pending));
        }
        let failed = all_that(UntypedResource::is_failed_to_load).into_iter();
        let failed = failed.filter(|own| !self.refused.borrow().contains(&own.resource_uuid()));
        let path_of = |own: &UntypedResource| {
            self.engine.resource_manager.resource_path(own).or_else(|| self.former_path(own.resource_uuid()))
        };
        let (spared, failed): (Vec<_>, Vec<_>) =
            failed.partition(|own| path_of(own).is_some_and(|path| may_lack(&path)));
        self.refused.borrow_mut().extend(spared.iter().map(UntypedResource::resource_uuid));
        let mut causes = Vec::from_iter(failed.into_iter().map(|own| self.describe(&own, user)));
        if causes.is_empty() {
            return Ok(());
        }
        self.resources.1.store(true, Ordering::Relaxed);
        causes.sort();
        causes.dedup();
        Err(LoadError::new(user, causes.join(". Also, ")))
    }

    fn describe(&self, resource: &UntypedResource, user: &Path) -> String {
        if let ResourceState::LoadError { path, error } = &resource.lock().state
            && !path.as_os_str().is_empty()
        {
            return format!("it uses {}, and {error}", path.display());
        }
        let id = resource.resource_uuid();
        let remedy = format!("restore that, or write ( resource_id: \"{id}\" ) in it");
        let suspects = self.files_without_meta();
        match self.former_path(id) {
            Some(path) if self.root.join(&path).exists() => {
                format!("it uses {}, whose .meta file is missing or has another id; {remedy}", path.display())
            }
            Some(path) => format!("it uses {}, which is missing", path.display()),
            None => {
                let file = self
                    .instance_of(user, id)
                    .map_or("a file that it uses".to_owned(), |node| format!("the prefab or model of {node}"));
                let names = Vec::from_iter(suspects.iter().take(MOST_SUSPECTS).map(|path| path.display().to_string()));
                match &names[..] {
                    [] => format!("{file} is missing; its id is {id}"),
                    _ => format!(
                        "{file} is missing. It may be {}, whose .meta file is missing or damaged; {remedy}",
                        names.join(" or ")
                    ),
                }
            }
        }
    }

    /// By a `.meta` file that was left behind, the engine's list from when it last ran, or what is known of the kit's files.
    fn former_path(&self, id: Uuid) -> Option<PathBuf> {
        let is_its_meta = |path: &PathBuf| {
            path.extension().is_some_and(|end| end == "meta")
                && fs::read(self.root.join(path)).is_ok_and(|text| id_in(&text) == Some(id))
        };
        let listed = || {
            let (list, io) = (Path::new(ResourceRegistry::DEFAULT_PATH), self.engine.resource_manager.resource_io());
            block_on(RegistryContainer::load_from_file(list, &*io)).ok()?.remove(&id)
        };
        let known = || Some(KNOWN_IDS.get()?.iter().find(|(own, _)| *own == id)?.1.clone());
        self.data_files().find(is_its_meta).map(|meta| meta.with_extension("")).or_else(listed).or_else(known)
    }

    fn files_without_meta(&self) -> Vec<PathBuf> {
        let meta = |path: &PathBuf| fs::read(self.root.join(path).with_added_extension("meta")).unwrap_or_default();
        let lacks_meta = |path: &PathBuf| id_in(&meta(path)).is_none();
        self.data_files().filter(|path| self.can_load(path)).filter(lacks_meta).collect()
    }

    /// Whether the engine has a loader for a file.
    pub(crate) fn can_load(&self, path: &Path) -> bool {
        self.engine.resource_manager.state().loaders.lock().is_supported_resource(path)
    }

    /// Those in `data`, from the project's root and in order. Hidden ones are left out, and links are not followed.
    pub(crate) fn data_files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = WalkDir::new(self.root.join("data")).sort_by_file_name().into_iter();
        let shown = entries.filter_entry(|entry| !is_hidden(entry.path()));
        let files = shown.flatten().filter(|entry| entry.file_type().is_file());
        files.filter_map(|entry| Some(entry.path().strip_prefix(&self.root).ok()?.to_owned()))
    }
}

pub(super) fn id_in(meta: &[u8]) -> Option<Uuid> {
    Uuid::try_parse_ascii(meta.split(|&byte| byte == b'"').nth(1)?).ok()
}
