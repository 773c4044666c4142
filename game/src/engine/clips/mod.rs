//! Reads skeletons and clips from a model's nodes.

mod bones;
mod imported;
mod library;
mod rig;
mod sampling;

pub use imported::ImportedClips;
pub use library::ClipLibrary;
pub use sampling::{ClipCache, spans_of_signals};
