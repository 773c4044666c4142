//! Turns any humanoid model into a Traceur character.

mod armature;
mod dress;
mod files;
mod names;
mod own_clips;
mod parts;
mod retarget;
mod role;

pub use dress::dress;
pub use files::{Imported, Request, import, sources_of};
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
    #[error("{file} cannot be used: {cause}")]
    Unusable { file: String, cause: String },
}

impl ImportError {
    fn unusable(file: &std::path::Path, cause: impl ToString) -> Self {
        Self::Unusable { file: file.display().to_string(), cause: cause.to_string() }
    }
}
