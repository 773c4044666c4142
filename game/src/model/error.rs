//! Why a model cannot be loaded.

use fyrox::core::{io::FileError, visitor::CURRENT_VERSION};
use thiserror::Error;

/// Each reads as the end of a sentence that begins with the file's name.
#[derive(Debug, Error)]
#[allow(missing_docs)]
pub enum ModelError {
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("it is cut off")]
    CutOff,
    #[error("it is not glTF ({0})")]
    NotGltf(String),
    #[error("it is not an FBX file")]
    NotFbx,
    #[error("it is not a whole Fyrox scene ({0})")]
    NotAScene(String),
    #[error("it was saved by a later Fyrox, in scene format {0}, and this one reads format {CURRENT_VERSION}")]
    LaterScene(u32),
    #[error("it is a Git LFS pointer, not the model; fetch the model with `git lfs pull`")]
    LfsPointer,
    #[error("it is glTF {0}, and only version 2 can be read; export it again")]
    Version(String),
    #[error("its pictures need Basis compression, which Fyrox cannot read; export it without")]
    Basis,
    #[error("it needs the extension {0}, which Traceur does not know; export it without")]
    UnknownExtension(String),
    #[error("its file {name} cannot be read: {cause}")]
    Companion { name: String, cause: String },
    #[error("{0}")]
    TooLarge(String),
    /// Only for a file that the specification does not allow.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl ModelError {
    pub(super) fn unreadable(error: FileError) -> Self {
        Self::Unreadable(describe(error))
    }

    pub(super) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

pub(super) fn describe(error: FileError) -> String {
    match error {
        FileError::Io(error) => error.to_string(),
        FileError::Custom(text) => text,
    }
}
