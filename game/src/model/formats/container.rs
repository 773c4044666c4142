//! The two forms of a glTF file.

use crate::model::ModelError;
use gltf::{
    Glb,
    binary::{Error as GlbError, Header},
};
use serde_json::Value;
use std::borrow::Cow;

/// A file's document, and the data that follows it in a GLB.
pub struct Container {
    /// The document.
    pub document: Value,
    /// None unless it is a GLB with data.
    pub binary: Option<Vec<u8>>,
    is_glb: bool,
}

impl Container {
    /// Reads either form.
    pub fn read(bytes: &[u8]) -> Result<Self, ModelError> {
        let glb =
            bytes.starts_with(b"glTF").then(|| Glb::from_slice(bytes)).transpose().map_err(|error| match error {
                gltf::Error::Binary(GlbError::Version(version)) => ModelError::Version(version.to_string()),
                gltf::Error::Binary(GlbError::Io(_) | GlbError::Length { .. } | GlbError::ChunkLength { .. }) => {
                    ModelError::CutOff
                }
                other => ModelError::damaged(other),
            })?;
        let (text, ..) = encoding_rs::UTF_8.decode(glb.as_ref().map_or(bytes, |glb| &glb.json));
        let document: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| {
            if error.is_eof() { ModelError::CutOff } else { ModelError::NotGltf(error.to_string()) }
        })?;
        match document["asset"]["version"].as_str() {
            None => Err(ModelError::NotGltf("it has no asset.version".to_owned())),
            Some(version) if !version.starts_with('2') => Err(ModelError::Version(version.to_owned())),
            Some(_) => {
                Ok(Self { document, is_glb: glb.is_some(), binary: glb.and_then(|glb| glb.bin).map(Cow::into_owned) })
            }
        }
    }

    /// Writes it in the form that it had.
    pub fn write(&self) -> Result<Vec<u8>, gltf::Error> {
        let json = serde_json::to_vec(&self.document)?;
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        if self.is_glb {
            Glb { header, json: json.into(), bin: self.binary.as_deref().map(Cow::from) }.to_vec()
        } else {
            Ok(json)
        }
    }

    /// Every URI in it.
    pub fn uris(&mut self) -> impl Iterator<Item = &mut String> {
        let lists = self.document.as_object_mut().into_iter().flatten();
        let lists = lists.filter(|(name, _)| ["buffers", "images"].contains(&name.as_str()));
        let items = lists.filter_map(|(_, list)| list.as_array_mut()).flatten();
        items.filter_map(|item| if let Value::String(uri) = item.get_mut("uri")? { Some(uri) } else { None })
    }
}
