//! Writes a project's files, each whole or not at all.

use super::missing::id_in;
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
use tempfile::NamedTempFile;
use thiserror::Error;
use traceur::{Animator, internal::ImportedClips};
use walkdir::WalkDir;

/// A draft is locked for as long as its writer lives.
const DRAFT_PREFIX: &str = ".traceur-draft-";

#[derive(Debug, Error)]
#[error("{} cannot be written, and is unchanged: {cause}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Files that are written beside their places, and all put there only once all are whole.
/// Dropping them leaves the disk as it was.
#[derive(Default)]
pub struct Drafts {
    /// Each with its place.
    files: Vec<(NamedTempFile, PathBuf)>,
    new_folders: Vec<PathBuf>,
}

impl Drafts {
    pub fn add(&mut self, path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), SaveError> {
        let attempt = || {
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(&path);
            let absent: Vec<_> = folder.ancestors().take_while(|above| !above.exists()).collect();
            self.new_folders.extend(absent.into_iter().rev().map(Path::to_owned));
            fs::create_dir_all(folder)?;
            if self.files.iter().all(|(_, other)| other.parent() != Some(folder)) {
                remove_abandoned_drafts(folder, 1);
            }
            let present = fs::metadata(&path).ok();
            match &present {
                Some(file) if file.is_dir() => return Err(io::Error::other("it is a folder")),
                Some(file) if file.permissions().readonly() => return Err(io::Error::other("it is read-only")),
                _ => {}
            }
            let mut draft =
                tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |draft| File::create_new(draft))?;
            // Where files cannot be locked, no draft is ever taken for abandoned either.
            let _ = draft.as_file().try_lock();
            write(draft.as_file_mut())?;
            present.map_or(Ok(()), |file| draft.as_file().set_permissions(file.permissions()))?;
            draft.as_file().sync_all()?;
            self.files.push((draft, path));
            Ok(())
        };
        attempt().map_err(|cause| SaveError { path: path.to_owned(), cause })
    }

    /// Adds a file of a project. If it has no `.meta` file, it gets one with `id`, by which scenes will name it.
    pub fn add_asset(&mut self, path: &Path, bytes: &[u8], id: Uuid) -> Result<(), SaveError> {
        // It goes first, or an open editor would give the file an id of its own.
        self.add_meta(path, id)?;
        self.add(path, |file| file.write_all(bytes))
    }

    /// Gives a file an id, unless it has one.
    pub fn add_meta(&mut self, path: &Path, id: Uuid) -> Result<(), SaveError> {
        let meta = path.with_added_extension("meta");
        match fs::read(&meta).ok().and_then(|text| id_in(&text)) {
            Some(_) => Ok(()),
            None => self.add(&meta, |file| file.write_all(meta_text(id).as_bytes())),
        }
    }

    /// Adds a scene as text, as the editor writes it, unless it is a character that holds its clips, which load far faster in binary.
    pub fn add_scene(&mut self, path: &Path, scene: &mut Scene) -> Result<(), SaveError> {
        let mut visitor = Visitor::new();
        let bytes = scene.save("Scene", &mut visitor).and_then(|()| visitor.save_binary_to_vec());
        let bytes =
            bytes.map_err(|error| SaveError { path: path.to_owned(), cause: io::Error::other(error.to_string()) })?;
        let has_clips = scene.graph[scene.graph.root()].has_script::<Animator>()
            && scene.graph.linear_iter().all(|node| !node.has_script::<ImportedClips>());
        self.add_asset(
            path,
            &if has_clips { bytes } else { visitor.save_ascii_to_string().into_bytes() },
            Uuid::new_v4(),
        )
    }

    pub fn commit(mut self) -> Result<(), SaveError> {
        for (draft, path) in std::mem::take(&mut self.files) {
            draft.persist(&path).map_err(|error| SaveError { path, cause: error.error })?;
        }
        Ok(())
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.files.clear();
        // Only a folder that is empty can be removed.
        self.new_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

/// Removes the drafts that a process that was killed has left in a folder, down to some depth.
pub fn remove_abandoned_drafts(folder: &Path, depth: usize) {
    let entries = WalkDir::new(folder).max_depth(depth).into_iter().flatten();
    for draft in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes())) {
        if File::open(draft.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(draft.path());
        }
    }
}

pub fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), SaveError> {
    let mut drafts = Drafts::default();
    drafts.add(path, write)?;
    drafts.commit()
}

pub fn write_scene(root: &Path, path: &Path, scene: &mut Scene) -> Result<(), SaveError> {
    let mut drafts = Drafts::default();
    drafts.add_scene(&root.join(path), scene)?;
    drafts.commit()
}

pub fn meta_text(id: Uuid) -> String {
    format!("(\n    resource_id: \"{id}\",\n)")
}
