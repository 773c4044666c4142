//! The project's own copies of a designer's files, held in memory until the import is sure to succeed.

use super::ImportError;
use crate::project::{Project, is_hidden};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};
use traceur::internal::{Container, Format, LinkedFile};

const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

pub struct Copies<'a> {
    project: &'a Project,
    /// By each one's path from the root: the file that it is a copy of, and its content.
    files: BTreeMap<PathBuf, (PathBuf, Vec<u8>)>,
}

impl<'a> Copies<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, files: BTreeMap::new() }
    }

    /// Adds a file, with those that it needs, and returns the copy's path from the root.
    pub fn add(&mut self, file: &Path, folder: &Path) -> Result<PathBuf, ImportError> {
        let own = folder.join(file.file_name().unwrap_or_default());
        if fs::canonicalize(self.project.root.join(&own))
            .is_ok_and(|own| fs::canonicalize(file).is_ok_and(|file| file == own))
        {
            return Ok(own);
        }
        let (copy, mut bytes) = (self.place_for(file, folder), read(file)?);
        match Format::of(file) {
            Some(Format::Gltf) => bytes = self.relink(file, &bytes, &copy)?,
            // An FBX file's pictures are found by their names, if they are beside it.
            Some(_) => {
                for LinkedFile { file: picture, .. } in self.project.links_of(file)? {
                    self.files.insert(
                        folder.join(picture.file_name().unwrap_or_default()),
                        (picture.clone(), read(&picture)?),
                    );
                }
            }
            None => {}
        }
        self.files.insert(copy.clone(), (file.to_owned(), bytes));
        Ok(copy)
    }

    /// Whether the project has them all already, just as they are.
    pub fn are_in_place(&self) -> bool {
        self.files
            .iter()
            .all(|(copy, (_, bytes))| fs::read(self.project.root.join(copy)).is_ok_and(|own| own == *bytes))
    }

    /// The files of the project that would get another content.
    pub fn replaced(&self) -> impl Iterator<Item = &Path> {
        let differs = |copy: &Path, bytes: &[u8]| fs::read(self.project.root.join(copy)).is_ok_and(|own| own != bytes);
        self.files.iter().filter(move |(copy, (_, bytes))| differs(copy, bytes)).map(|(copy, _)| copy.as_path())
    }

    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
        self.files.into_iter().map(|(copy, (_, bytes))| (copy, bytes))
    }

    /// Each glTF file gets a folder of its own for what it links to, so that none replaces another's.
    fn relink(&mut self, file: &Path, bytes: &[u8], copy: &Path) -> Result<Vec<u8>, ImportError> {
        let mut container = Container::read(bytes).map_err(|cause| ImportError::unusable(file, cause))?;
        let name = copy.file_name().unwrap_or_default();
        let encoded = |name: &OsStr| utf8_percent_encode(&name.to_string_lossy(), NON_ALPHANUMERIC).to_string();
        let links = self.project.links_of(file)?;
        for uri in container.uris() {
            let Some(linked) = links.iter().find(|link| link.uri == *uri).map(|link| &link.file) else { continue };
            let part = self.place_for(linked, &copy.with_file_name("parts").join(name).with_added_extension("files"));
            let folder = part.parent().and_then(Path::file_name).unwrap_or_default();
            *uri = format!("parts/{}/{}", encoded(folder), encoded(part.file_name().unwrap_or_default()));
            self.files.insert(part, (linked.clone(), read(linked)?));
        }
        if links.is_empty() {
            Ok(bytes.to_vec())
        } else {
            container.write().map_err(|cause| ImportError::unusable(file, cause))
        }
    }

    /// A file keeps its name unless another of this import has it, in either case, since Windows ignores that.
    fn place_for(&self, file: &Path, folder: &Path) -> PathBuf {
        let (stem, extension) = (file.file_stem().unwrap_or_default(), file.extension().unwrap_or_default());
        let lowered = |path: &Path| path.to_string_lossy().to_lowercase();
        let numbered =
            (2..).map(|number| folder.join(format!("{} {number}", stem.display())).with_added_extension(extension));
        let is_free = |place: &PathBuf| {
            self.files.iter().all(|(copy, (source, _))| source == file || lowered(copy) != lowered(place))
        };
        [folder.join(file.file_name().unwrap_or_default())]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }
}

fn read(file: &Path) -> Result<Vec<u8>, ImportError> {
    fs::read(file).map_err(|error| ImportError::unusable(file, error))
}

/// The files of a folder that are not the engine's own, by name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    // macOS leaves a hidden twin of each file on a memory stick or in an archive.
    let is_source = |path: &PathBuf| {
        path.is_file() && !is_hidden(path) && path.extension().is_some_and(|end| end != "meta" && end != "options")
    };
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_source).collect();
    files.sort();
    files
}

pub fn is_image(file: &Path) -> bool {
    file.extension().is_some_and(|end| IMAGES.iter().any(|image| end.eq_ignore_ascii_case(image)))
}
