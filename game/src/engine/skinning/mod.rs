//! Models whose bones are no nodes: what is drawn of them, near and far.

mod batching;
mod model;
mod part;
mod plain_color;
mod rigid;

pub(crate) use batching::{MESH_ERRORS, MergedSurface};
pub use model::SkinnedModel;
pub(crate) use part::DrawStyle;
pub use part::ModelPart;
pub(crate) use rigid::RigidModels;
