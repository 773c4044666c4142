//! Writes a project's files, each whole or not at all.

use fyrox::{
    core::{Uuid, visitor::Visitor},
    graph::SceneGraph,
    scene::Scene,
};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};
use thiserror::Error;
use traceur::Animator;

#[derive(Debug, Error)]
#[error("{} cannot be written, and is unchanged: {cause}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Writes to a draft beside the file, and puts that in its place only once it is whole.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), SaveError> {
    let attempt = || {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let permissions = fs::metadata(&path).ok().map(|file| file.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        write(draft.as_file_mut())?;
        permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        Ok(())
    };
    attempt().map_err(|cause| SaveError { path: path.to_owned(), cause })
}

/// Writes a file of a project, and gives it the `.meta` file by whose id scenes will name it.
pub fn write_asset(root: &Path, path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    let path = root.join(path);
    write_whole(&path, |file| file.write_all(bytes))?;
    let meta = path.with_added_extension("meta");
    if meta.exists() { Ok(()) } else { write_whole(&meta, |file| file.write_all(meta_text(Uuid::new_v4()).as_bytes())) }
}

pub fn meta_text(id: Uuid) -> String {
    format!("(\n    resource_id: \"{id}\",\n)")
}

/// Writes a scene as text, as the editor does, unless it is a character, whose clips load far faster in binary.
pub fn write_scene(root: &Path, path: &Path, scene: &mut Scene) -> Result<(), SaveError> {
    let mut visitor = Visitor::new();
    let bytes = scene.save("Scene", &mut visitor).and_then(|()| visitor.save_binary_to_vec());
    let bytes =
        bytes.map_err(|error| SaveError { path: root.join(path), cause: io::Error::other(error.to_string()) })?;
    let has_clips = scene.graph[scene.graph.root()].has_script::<Animator>();
    write_asset(root, path, &if has_clips { bytes } else { visitor.save_ascii_to_string().into_bytes() })
}
