//! Turns any humanoid model, or any creature that has clips of its own, into a Traceur character.

mod added_joints;
mod armature;
mod attachments;
mod bone_mapping;
mod bones;
mod clip_files;
mod copies;
mod creature;
mod creature_shape;
mod extras;
mod files;
mod library;
mod names;
mod naming;
mod own_clips;
mod parts;
mod props;
mod provenance;
mod rest_pose;
mod retarget;
mod role;
mod shape;
mod skin;
mod stance;
mod swap_model;
mod tree;

pub use files::{Imported, Request, import, import_with, sources_of};
pub use naming::suggested_name;
pub(crate) use provenance::is_outdated;
pub use role::Role;
pub use swap_model::swap_model;

use crate::project::{LoadError, SaveError};
use thiserror::Error;

#[derive(Debug, Error)]
pub enum ImportError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("{file} is not a humanoid that Traceur knows: no bone was found for {}. Name them with --bone PART=BONE, or import an animal with --as creature", parts.join(", "))]
    MissingBones { file: String, parts: Vec<String> },
    #[error(
        "{file} is not a humanoid: it has no upright back, since its spine is at {degrees:.0}° to its legs. Import an animal with --as creature"
    )]
    NotUpright { file: String, degrees: f32 },
    #[error("{file} cannot be used: {cause}")]
    Unusable { file: String, cause: String },
    #[error("{} is another character. Give this one a name of its own with --name, or give --name {name:?} to replace that one's model", crate::project::prefab_path(name).display())]
    NameTaken { name: String },
    #[error("{} is a file of yours, or of a character whose prefab was renamed or deleted. Choose another name with --name", .0.display())]
    FileTaken(std::path::PathBuf),
    #[error("{name} is being imported by another command; wait for that, or choose another name")]
    Busy { name: String },
    #[error("The import was cancelled, and no file has changed")]
    Cancelled,
}

impl ImportError {
    fn unusable(file: &std::path::Path, cause: impl ToString) -> Self {
        Self::Unusable { file: file.display().to_string(), cause: cause.to_string() }
    }
}
