//! Reads model files, for the editor, the game and the command alike.
//!
//! It takes the place of the engine's importers, which give nodes the wrong meshes, drop separate pictures and all but one
//! FBX take, and refuse or panic on much that a valid file may do. Every format is first turned into plain glTF in `formats`.
//! Nodes keep the names and surfaces that the engine gave them, since saved scenes find them by those.

mod accessor;
mod clips;
mod color;
mod error;
mod file;
mod formats;
mod geometry;
mod lights;
mod links;
mod loader;
mod mapping;
mod materials;
mod names;
mod nodes;
mod shader;
mod surfaces;

pub use color::to_linear;
pub use error::ModelError;
pub use file::{LinkedFile, links_of};
pub use formats::{Container, Format};
pub use loader::check_scene_version;
pub(crate) use loader::install;
pub use nodes::{HUMANOID_PART, is_bind_proxy, omissions};
pub(crate) use shader::{SELF_LIGHT, SHADE_ATTRIBUTE, model_shader};
