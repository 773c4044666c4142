//! The trait that every piece is built on, and what a piece can do in a step.

mod context;
mod slot;
mod traits;

pub use context::{PieceContext, WhenBlocked};
pub(crate) use context::{Platform, SensorVisit, is_sound_pose};
pub(crate) use slot::{AnyPiece, Piece, PieceSlot, SavedPieceSlot};
pub use traits::{LevelPiece, PieceOutputs, PieceRef, PieceSetup, Switchable, Travel};
