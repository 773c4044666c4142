//! The Director: it registers characters, runs the tick, and reads and writes nodes.

mod blueprint;
mod characters;
mod director;
mod driving;
mod expected;
mod implied;
mod index;
mod inheritance;
mod navmesh;
mod nodes;
mod pieces;
mod questions;
mod registry;
mod requests;
mod runtime;
mod saving;
mod scripts;
mod sketch;
mod snapshot;
mod sync;
mod travellers;
mod trial;
mod volumes;

pub use blueprint::Blueprint;
pub use director::Director;
pub use inheritance::restore_all_inheritance;
pub use navmesh::bad_link_message;
pub use nodes::spawn;
pub(crate) use pieces::add_piece;
pub use pieces::{AnyPiece, LevelPiece, as_piece, pieces_of};
pub use questions::{Path, Questions};
pub use registry::{MoveType, Registrable};
pub(crate) use registry::{add_controller, add_move, add_settings};
pub use snapshot::{Snapshot, SnapshotError};
pub use travellers::NavmeshPlan;
pub use trial::{Moment, Trial};
