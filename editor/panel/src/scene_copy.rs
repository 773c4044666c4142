//! Hands the scene, as it is in the editor now, to work on another thread.

use crate::{job::Job, open_scene::OpenScene};
use fyrox::core::visitor::Visitor;
use std::{error::Error, path::Path};
use traceur::internal::OnProgress;
use traceur_authoring::{baking::unshared_copy, project::borrow_scripts, scenario::Scenario};

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// The work gets the file of a copy, whose nodes have the same handles.
pub fn start<T: Send + 'static>(
    open: &OpenScene,
    work: impl FnOnce(&Path, OnProgress) -> Outcome<T> + Send + 'static,
) -> Job<Result<T, String>> {
    let (mut scene, scripts) = (unshared_copy(open.scene, open.root(), open.unsaved_root()), open.scripts.clone());
    Job::start(move |progress| {
        borrow_scripts(scripts);
        let attempt = || {
            let (folder, mut visitor) = (tempfile::tempdir()?, Visitor::new());
            let file = folder.path().join("scene.rgs");
            scene.save("Scene", &mut visitor)?;
            visitor.save_binary_to_file(&file)?;
            work(&file, progress)
        };
        attempt().map_err(|error| error.to_string())
    })
}

/// Takes the result out of such a job, once it has one.
pub fn finish<T: Send + 'static>(job: &mut Option<Job<Result<T, String>>>) -> Option<Result<T, String>> {
    Job::finish(job).map(|result| result.unwrap_or_else(|_| Err("a script panicked".to_owned())))
}

/// A scenario that only loads a copy, with this project's prefabs.
pub fn scenario(file: &Path) -> Outcome<Scenario> {
    let mut scenario = Scenario::of_scene(file)?;
    scenario.default_project = std::env::current_dir()?;
    Ok(scenario)
}
