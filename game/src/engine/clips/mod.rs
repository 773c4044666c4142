//! Reads skeletons and clips from a model's nodes.

mod imported;
mod library;

pub use imported::ImportedClips;
pub use library::ClipLibrary;
