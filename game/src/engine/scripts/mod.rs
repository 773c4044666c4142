//! Which scripts are the kit's, their hooks into the engine, and how they are read.

mod config;
mod expected;
mod hooks;
mod implied;
mod navmesh_node;
mod navmesh_plan;
mod pieces;
mod player;
mod registry;
mod subscriptions;

pub use config::CharacterConfig;
pub(crate) use config::own_scripts;
pub(crate) use expected::Expected;
pub(crate) use implied::hold_weapon;
pub use navmesh_node::find_navmesh;
pub(crate) use navmesh_plan::Layout;
pub use navmesh_plan::NavmeshPlan;
pub use pieces::{AnyPiece, LevelPiece, as_piece, pieces_of};
pub(crate) use pieces::{add_piece, restore_piece, save_pieces};
pub use player::Player;
pub(crate) use player::PlayerView;
pub use registry::{MoveType, Registrable};
pub(crate) use registry::{Role, ScriptType, add_controller, add_move, add_settings, entry_of};
pub(crate) use subscriptions::Subscriptions;
