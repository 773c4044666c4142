//! Which scripts are the kit's, their hooks into the engine, and how they are read.

mod config;
mod implied;
mod inheritance;
mod navmesh_node;
mod orbit_camera;
mod pieces;
mod player;
mod registry;
mod skins;
mod socket;
mod spawning;
mod subscriptions;
mod weapon_prefabs;
mod weapon_sway;

pub(crate) use config::{body_fault, is_animated, is_personal, own_colliders, read_camera};
pub use inheritance::restore_all_inheritance;
pub(crate) use inheritance::restore_inheritance;
pub use navmesh_node::{bad_link_message, find_navmesh};
pub(crate) use navmesh_node::{drawn_triangles, is_marker, read_markers};
pub use orbit_camera::OrbitCamera;
pub use pieces::{PieceScript, as_piece, is_platform, pieces_of};
pub use player::Player;
pub(crate) use player::PlayerView;
pub use registry::{MoveType, Registrable};
pub(crate) use registry::{Role, ScriptType, add_controller, add_move, add_piece, add_settings, entry_of};
pub use socket::Socket;
pub(crate) use spawning::{first_status, place_instance};
pub(crate) use subscriptions::Subscriptions;
pub use weapon_sway::{SwayAxis, WeaponSway};
