//! What a model's URIs lead to.

use super::{ModelError, error::describe};
use data_url::DataUrl;
use fyrox::{
    asset::{io::ResourceIo, options::try_get_import_settings},
    resource::model::{MaterialSearchOptions, ModelImportOptions},
};
use percent_encoding::percent_decode_str;
use std::path::{Component, Path, PathBuf};

/// Data, with the file that it is from unless the URI held it.
pub(super) struct Fetched {
    pub bytes: Vec<u8>,
    pub file: Option<PathBuf>,
}

pub(super) async fn fetch(model: &Path, uri: &str, io: &dyn ResourceIo) -> Result<Fetched, ModelError> {
    if let Ok(data) = DataUrl::process(uri) {
        let (bytes, _) = data.decode_to_vec().map_err(|_| ModelError::damaged("a data URI is not Base64"))?;
        return Ok(Fetched { bytes, file: None });
    }
    if uri.contains("://") {
        return Err(failure(uri, "only files beside the model are read; export it with its files"));
    }
    read(uri, joined(&model.with_file_name(""), &name_in(uri)), io).await
}

/// A picture is often named by its place on its author's disk, so one that is not there is looked for near the model.
pub(super) async fn fetch_picture(model: &Path, uri: &str, io: &dyn ResourceIo) -> Result<Fetched, ModelError> {
    let error = match fetch(model, uri, io).await {
        Err(error @ ModelError::Companion { .. }) => error,
        result => return result,
    };
    let name = name_in(uri);
    let name = name.rsplit('/').next().unwrap_or_default();
    for folder in picture_folders(model, io).await {
        // Windows ignores case, so the model's author may have too.
        let is_namesake = |file: &PathBuf| file.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        if let Some(file) = entries(&folder, io).await.into_iter().find(is_namesake) {
            return read(uri, file, io).await;
        }
    }
    Err(error)
}

/// The model's own folder and those in it, then its sisters, and then those above it.
async fn picture_folders(model: &Path, io: &dyn ResourceIo) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(options) = try_get_import_settings::<ModelImportOptions>(model, io).await
        && let MaterialSearchOptions::MaterialsDirectory(folder) = options.material_search_options
    {
        folders.push(folder);
    }
    for (level, above) in model.ancestors().skip(1).enumerate() {
        folders.push(above.to_owned());
        if level > 1 {
            continue;
        }
        for entry in entries(above, io).await {
            // Any other sister may be another download, whose pictures have the same names.
            let name = entry.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_for_pictures =
                ["tex", "image", "picture", "material", "map", "skin"].iter().any(|word| name.contains(word));
            if (level == 0 || is_for_pictures) && io.is_dir(&entry).await {
                folders.push(entry);
            }
        }
    }
    folders
}

async fn entries(folder: &Path, io: &dyn ResourceIo) -> Vec<PathBuf> {
    let mut entries = Vec::from_iter(io.read_directory(folder).await.into_iter().flatten());
    entries.sort();
    entries
}

async fn read(uri: &str, file: PathBuf, io: &dyn ResourceIo) -> Result<Fetched, ModelError> {
    if !io.is_file(&file).await {
        return Err(failure(uri, "there is no such file"));
    }
    let bytes = io.load_file(&file).await.map_err(|error| failure(uri, describe(error)))?;
    Ok(Fetched { bytes, file: Some(file) })
}

fn name_in(uri: &str) -> String {
    percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}

/// As in a URI, `..` takes back the folder before it.
fn joined(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for part in Path::new(name).components() {
        match part {
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            Component::CurDir => {}
            part => path.push(part),
        }
    }
    path
}

fn failure(uri: &str, cause: impl ToString) -> ModelError {
    ModelError::Companion { name: percent_decode_str(uri).decode_utf8_lossy().into(), cause: cause.to_string() }
}
