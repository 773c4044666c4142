//! What characters of one kind share: their settings, clips and model, each read once.

mod cache;
mod navmesh_plan;
mod prefabs;
mod sources;
mod stripping;
mod template;

pub use cache::Archetypes;
pub(crate) use prefabs::Prefabs;
pub(crate) use sources::ScriptSources;
pub(crate) use stripping::{mend_loaded_model, put_bones_back};
