//! The name of an imported character, and where its files go.

use super::{ImportError, Role};
use crate::project::{Claim, Project, prefab_path};
use fyrox::graph::SceneGraph;
use std::path::{Path, PathBuf};

pub(super) fn folder_of(name: &str) -> PathBuf {
    Path::new("data/characters").join(name)
}

/// A name for a model that no prefab and no character's folder of the project has.
pub fn suggested_name(root: &Path, model: &Path) -> String {
    let name = name_of_file(model);
    let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    names
        .find(|name| !root.join(prefab_path(name)).exists() && !root.join(folder_of(name)).exists())
        .unwrap_or_default()
}

/// A model that is imported in a second role gets a second prefab.
pub(super) fn choose_name(
    project: &Project,
    model: &Path,
    given: Option<&str>,
    role: Option<Role>,
) -> Result<String, ImportError> {
    let root = &project.root;
    let name = given.map(str::to_owned).unwrap_or_else(|| {
        let name = name_of_file(model);
        let is_taken = root.join(prefab_path(&name)).exists() && !root.join(folder_of(&name)).exists();
        if is_taken { format!("{name}_character") } else { name }
    });
    if name.is_empty() || name.starts_with('.') || !name.chars().all(is_fit) {
        let cause = format!("{name:?} is no name for a prefab; give one of letters and digits with --name");
        return Err(ImportError::unusable(model, cause));
    }
    let prefab = prefab_path(&name);
    let Some(role) = role.filter(|_| root.join(&prefab).exists()) else { return Ok(name) };
    let graph = project.scene_for_model(&prefab)?.graph;
    match Role::of(&graph[graph.root()]) {
        present if present == role => Ok(name),
        _ if given.is_none() => Ok(format!("{name}_{}", role.name())),
        present => {
            let cause = format!("it is a {}, not a {}; choose another name with --name", present.name(), role.name());
            Err(ImportError::unusable(&prefab, cause))
        }
    }
}

/// Keeps any other import off a name. Windows and macOS ignore its case.
pub(super) fn claim(root: &Path, name: &str) -> Result<Claim, ImportError> {
    let file = root.join(".traceur/imports").join(name.to_lowercase()).with_added_extension("lock");
    let claim = Claim::on(&file).map_err(|error| ImportError::unusable(&file, error))?;
    claim.ok_or_else(|| ImportError::Busy { name: name.to_owned() })
}

fn name_of_file(model: &Path) -> String {
    let stem = model.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.replace(|letter| !is_fit(letter), "_").trim_start_matches('.').to_owned()
}

fn is_fit(letter: char) -> bool {
    letter.is_alphanumeric() || " _-.".contains(letter)
}
