//! Finds the files of clips, and the skin, among what is given beside a model.

use super::{
    ImportError,
    clip_files::animations,
    copies::{files_in, is_image},
};
use crate::project::{Project, is_hidden};
use fyrox::resource::model::ModelResource;
use std::path::{Path, PathBuf};
use traceur::internal::Format;
use walkdir::{DirEntry, WalkDir};

pub fn absolute(file: &Path) -> Result<PathBuf, ImportError> {
    std::path::absolute(file).map_err(|error| ImportError::unusable(file, error))
}

/// A folder stands for the files in it, at any depth, that hold clips. Its only picture is the skin of a model that has none of its own.
pub fn extras_of(project: &Project, model: &Path, given: &[PathBuf]) -> Result<Vec<PathBuf>, ImportError> {
    let mut extras = Vec::new();
    for path in given {
        let path = absolute(path)?;
        if !path.is_dir() {
            extras.push(path);
            continue;
        }
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
        let folders = WalkDir::new(&path).sort_by_file_name().into_iter().filter_entry(is_shown).flatten();
        let files = folders.filter(|entry| entry.path().is_dir()).flat_map(|folder| files_in(folder.path()));
        let (pictures, others): (Vec<_>, Vec<_>) = files.partition(|file| is_image(file));
        let count = extras.len();
        for file in others.into_iter().filter(|file| Format::of(file).is_some() && file != model) {
            let has_clips = animations(&project.model(&file)?.data_ref().get_scene().graph).next().is_some();
            extras.extend(has_clips.then_some(file));
        }
        if extras.len() == count {
            return Err(ImportError::unusable(&path, "the folder has no glTF, FBX or BVH file that holds a clip"));
        } else if pictures.len() == 1 && !has_pictures(&project.model(model)?) {
            extras.extend(pictures);
        }
    }
    Ok(extras)
}

fn has_pictures(model: &ModelResource) -> bool {
    let model = model.data_ref();
    let meshes = model.get_scene().graph.linear_iter().filter(|node| node.is_mesh());
    meshes
        .flat_map(|mesh| mesh.as_mesh().surfaces())
        .any(|own| own.material().data_ref().texture("diffuseTexture").is_some())
}
