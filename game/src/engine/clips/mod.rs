//! Reads skeletons and clips from a model's nodes.

mod bones;
mod imported;
mod library;
mod props;
mod rig;
mod sampling;

pub use imported::ImportedClips;
pub use library::ClipLibrary;
pub use props::prop_bounds;
pub use sampling::{ClipCache, spans_of_signals};
