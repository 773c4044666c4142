//! Which project and scenes an editor opens.

use fyroxed_base::StartupData;
use std::{
    env, fs,
    path::{Path, PathBuf},
};
use traceur_authoring::project::enclosing_project;

/// Enters the project that holds the first of some scenes or folders, or else the working directory. With no scene among
/// them it opens `first_scene`, or else the first in `data/scenes`. The scenes' paths are from the project's root.
pub fn enter_project(paths: &[PathBuf], first_scene: &str) -> Result<StartupData, String> {
    let root_of = |path: &Path| {
        let has_data = |folder: &&Path| folder.join("data").is_dir() && folder.join("Cargo.toml").is_file();
        enclosing_project(path).or_else(|| Some(path.ancestors().find(has_data)?.to_owned()))
    };
    let here = fs::canonicalize(".").map_err(|error| format!("The working directory cannot be read: {error}"))?;
    let find = |path: &PathBuf| {
        let found = fs::canonicalize(path).ok().or_else(|| fs::canonicalize(root_of(&here)?.join(path)).ok());
        found.ok_or_else(|| format!("There is no scene or folder {} in {}.", path.display(), here.display()))
    };
    let paths = paths.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let start = paths.first().unwrap_or(&here);
    let root = root_of(start)
        .ok_or_else(|| format!("{} is in no project. Start the editor in one, or name one.", start.display()))?;
    let within = |scene: &PathBuf| {
        let own = scene.strip_prefix(&root).map(Path::to_owned);
        own.map_err(|_| format!("{} is not in the project {}.", scene.display(), root.display()))
    };
    let mut scenes = paths.iter().filter(|path| !path.is_dir()).map(within).collect::<Result<Vec<_>, _>>()?;
    env::set_current_dir(&root).map_err(|error| format!("{} cannot be opened: {error}", root.display()))?;
    if scenes.is_empty() {
        scenes.extend(
            [first_scene.into()].into_iter().chain(files_in("data/scenes")).find(|scene: &PathBuf| scene.is_file()),
        );
    }
    Ok(StartupData { working_directory: root, scenes, named_objects: false })
}

/// The scenes or prefabs in a folder of the project, in order.
pub(crate) fn files_in(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "rgs")).collect();
    files.sort();
    files
}
