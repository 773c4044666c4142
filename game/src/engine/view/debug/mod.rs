//! Shows what the probe saw: in the game on F3, and in the editor's panel.

mod attempt;
mod characters;
mod enemies;
mod in_game;
mod overlay;
mod sketch;
mod start;

pub use attempt::{Layer, palette, sketch_attempt, sketch_cast};
pub(crate) use characters::sketch_characters;
pub use enemies::{sketch_hit_boxes, sketch_path, sketch_senses};
pub(crate) use in_game::DebugView;
pub use overlay::Overlay;
pub use sketch::Sketch;
pub use start::PlayStart;
