//! The project's own copies of a designer's files, held in memory until the import is sure to succeed.

use super::ImportError;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};
use traceur::internal::{Container, is_gltf, linked_file};

const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

pub struct Copies<'a> {
    root: &'a Path,
    /// By each one's path from the root: the file that it is a copy of, and its content.
    files: BTreeMap<PathBuf, (PathBuf, Vec<u8>)>,
}

impl<'a> Copies<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self { root, files: BTreeMap::new() }
    }

    /// Adds a file, with those that it needs, and returns the copy's path from the root.
    pub fn add(&mut self, file: &Path, folder: &Path) -> Result<PathBuf, ImportError> {
        let own = folder.join(file.file_name().unwrap_or_default());
        if fs::canonicalize(self.root.join(&own)).is_ok_and(|own| fs::canonicalize(file).is_ok_and(|file| file == own))
        {
            return Ok(own);
        }
        let (copy, mut bytes) = (self.place_for(file, folder), read(file)?);
        if is_gltf(file) {
            bytes = self.relink(file, &bytes, &copy)?;
        } else if !is_image(file) {
            for picture in pictures_named_in(file, &bytes) {
                self.add(&picture, folder)?;
            }
        }
        self.files.insert(copy.clone(), (file.to_owned(), bytes));
        Ok(copy)
    }

    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
        self.files.into_iter().map(|(copy, (_, bytes))| (copy, bytes))
    }

    /// Each glTF file gets a folder of its own for what it links to, so that none replaces another's.
    fn relink(&mut self, file: &Path, bytes: &[u8], copy: &Path) -> Result<Vec<u8>, ImportError> {
        let mut container = Container::read(bytes).map_err(|cause| ImportError::unusable(file, cause))?;
        let name = copy.file_name().unwrap_or_default();
        let encoded = |name: &OsStr| utf8_percent_encode(&name.to_string_lossy(), NON_ALPHANUMERIC).to_string();
        let mut has_links = false;
        for uri in container.uris() {
            let Some(linked) = linked_file(file, uri) else { continue };
            let part = self.place_for(&linked, &copy.with_file_name("parts").join(name).with_added_extension("files"));
            let folder = part.parent().and_then(Path::file_name).unwrap_or_default();
            *uri = format!("parts/{}/{}", encoded(folder), encoded(part.file_name().unwrap_or_default()));
            self.files.insert(part, (linked.clone(), read(&linked)?));
            has_links = true;
        }
        if has_links {
            container.write().map_err(|cause| ImportError::unusable(file, cause))
        } else {
            Ok(bytes.to_vec())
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

/// An FBX file's pictures, which the engine looks for by name: beside it, or in a folder of pictures there.
fn pictures_named_in(file: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let beside = file.with_file_name("");
    let folders = [beside.join("textures"), beside.join("Textures"), file.with_extension("fbm"), beside];
    let pictures = folders.iter().flat_map(|folder| files_in(folder)).filter(|other| is_image(other));
    let by_name: BTreeMap<_, _> =
        pictures.filter_map(|picture| Some((picture.file_name()?.to_owned(), picture))).collect();
    let is_named = |name: &OsStr| bytes.windows(name.len()).any(|window| window == name.as_encoded_bytes());
    by_name.into_iter().filter(|(name, _)| is_named(name)).map(|(_, picture)| picture).collect()
}

/// The files of a folder that are not the engine's own, by name.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_source =
        |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end != "meta" && end != "options");
    let mut files: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_source).collect();
    files.sort();
    files
}

pub fn is_image(file: &Path) -> bool {
    file.extension().is_some_and(|end| IMAGES.iter().any(|image| end.eq_ignore_ascii_case(image)))
}
