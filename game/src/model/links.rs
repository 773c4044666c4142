//! What a glTF file's URIs lead to.

use super::ModelError;
use data_url::DataUrl;
use fyrox::{asset::io::ResourceIo, core::io::FileError};
use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf};

/// The file that a model's URI names, or none if the URI holds the data itself.
pub fn linked_file(model: &Path, uri: &str) -> Option<PathBuf> {
    let name = || percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    DataUrl::process(uri).is_err().then(|| model.with_file_name("").join(name()))
}

pub(super) async fn fetch(model: &Path, uri: &str, io: &dyn ResourceIo) -> Result<Vec<u8>, ModelError> {
    if let Ok(data) = DataUrl::process(uri) {
        return Ok(data.decode_to_vec().map_err(|_| ModelError::damaged("a data URI is not Base64"))?.0);
    }
    let fail =
        |cause: String| ModelError::Companion { name: percent_decode_str(uri).decode_utf8_lossy().into(), cause };
    if uri.contains("://") {
        return Err(fail("only files beside the model are read; export it with its files".to_owned()));
    }
    let file = linked_file(model, uri).unwrap_or_default();
    if !io.is_file(&file).await {
        return Err(fail("there is no such file".to_owned()));
    }
    io.load_file(&file).await.map_err(|error| fail(describe(error)))
}

pub(super) fn describe(error: FileError) -> String {
    match error {
        FileError::Io(error) => error.to_string(),
        FileError::Custom(text) => text,
    }
}
