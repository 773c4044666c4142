//! Turns each format, and each kind of compression, into plain glTF in memory.

mod bvh;
mod container;
mod draco;
mod fbx;
mod meshopt;
mod plain;

pub use container::Container;
pub(super) use plain::Plain;

use super::ModelError;
use std::path::Path;

/// The kinds of model file that can be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// glTF, GLB or VRM.
    Gltf,
    /// FBX, as text or binary.
    Fbx,
    /// Motion capture, with bones and no mesh.
    Bvh,
}

impl Format {
    /// By a file's name.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gltf" | "glb" | "vrm" => Some(Self::Gltf),
            "fbx" => Some(Self::Fbx),
            "bvh" => Some(Self::Bvh),
            _ => None,
        }
    }

    /// The buffers that are in other files are still to be fetched.
    pub(super) fn read(self, bytes: &[u8]) -> Result<Plain, ModelError> {
        match self {
            _ if bytes.starts_with(b"version https://git-lfs") => Err(ModelError::LfsPointer),
            Self::Gltf => Ok(Plain::of(Container::read(bytes)?)),
            Self::Fbx => fbx::read(bytes),
            Self::Bvh => bvh::read(bytes),
        }
    }
}

pub(super) fn decompress(model: &mut Plain) -> Result<(), ModelError> {
    meshopt::decompress(model)?;
    draco::decompress(model)
}
