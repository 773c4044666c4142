//! A navmesh with its links, how it follows the level, and paths over it.

mod costs;
mod cover;
mod detours;
mod following;
mod funnel;
mod goal;
mod live;
mod navmesh;
mod route;
mod search;
mod settings;
#[cfg(test)]
mod tests;
mod update;

pub(crate) use costs::{Obstacle, RouteCosts};
pub use cover::Cover;
pub use goal::Goal;
pub use live::LiveNavmesh;
pub(crate) use live::SavedLiveNavmesh;
pub use navmesh::Navmesh;
pub(crate) use navmesh::SavedNavmesh;
pub use route::{Path, Route, Step, path_length};
pub(crate) use search::Search;
pub use settings::NavmeshBake;
pub use update::{OnProgress, Sources};
