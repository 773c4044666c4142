//! Turns any humanoid model into a Traceur character.

mod armature;
mod bones;
mod casting;
mod copies;
mod dress;
mod files;
mod names;
mod outfit;
mod own_clips;
mod parts;
mod retarget;
mod role;
mod shape;
mod skin;
mod tree;

pub use dress::{ClipFile, dress};
pub use files::{Imported, Request, import, import_with, sources_of};
pub use role::Role;

use crate::project::{LoadError, SaveError};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum ImportError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("{file} is not a humanoid that Traceur knows: no bone was found for {}. Name them with --bone PART=BONE", parts.join(", "))]
    MissingBones { file: String, parts: Vec<String> },
    #[error("{file} is not a humanoid: it has no upright back, since its spine is at {degrees:.0}° to its legs")]
    NotUpright { file: String, degrees: f32 },
    #[error("{file} cannot be used: {cause}")]
    Unusable { file: String, cause: String },
    #[error("The import was cancelled, and no file has changed")]
    Cancelled,
}

impl ImportError {
    fn unusable(file: &std::path::Path, cause: impl ToString) -> Self {
        Self::Unusable { file: file.display().to_string(), cause: cause.to_string() }
    }
}
