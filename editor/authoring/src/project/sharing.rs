//! Lets other threads open a project without loading its files again, which would take 150 MB for each.

use super::{LENT, LoadError, Project, borrow_scripts};
use fyrox::{asset::untyped::UntypedResource, engine::SerializationContext};
use std::{path::PathBuf, sync::Arc};

/// All that a project has loaded, and the scripts that its thread has borrowed.
#[derive(Clone)]
pub(crate) struct SharedProject {
    root: PathBuf,
    resources: Vec<(PathBuf, UntypedResource)>,
    scripts: Option<Arc<SerializationContext>>,
}

impl SharedProject {
    pub fn of(project: &Project) -> Self {
        let manager = project.engine.resource_manager.state();
        let loaded = manager.iter().filter(|resource| resource.is_ok());
        let resources = loaded.filter_map(|own| Some((manager.resource_path(own)?, own.clone()))).collect();
        Self { root: project.root.clone(), resources, scripts: LENT.with_borrow(Clone::clone) }
    }

    /// Has [`Project::reopen`] start from it on this thread.
    pub fn adopt(self) -> Result<(), LoadError> {
        self.scripts.into_iter().for_each(borrow_scripts);
        let project = Project::reopen(&self.root)?;
        let mut manager = project.engine.resource_manager.state();
        for (path, mut resource) in self.resources {
            manager.resource_registry.lock().modify().register(resource.resource_uuid(), path);
            manager.request_resource(&mut resource);
        }
        Ok(())
    }
}
