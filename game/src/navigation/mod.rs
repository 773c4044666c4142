//! Getting about: the navmesh, its links, paths over both, and the agent that follows them.

mod agent;
mod avoidance;
mod bake;
mod crossing;
mod following;
mod geometry;
mod goal;
mod holes;
mod link_turns;
mod links;
mod navigator;
mod paths;
mod polygons;
mod recovery;
mod route;
mod settings;
mod storage;
mod surface;
mod walks;

pub use agent::NavAgent;
pub(crate) use agent::{Command, TravelContext};
pub use bake::{BakeError, Dimensions, bake_surface};
pub use crossing::{Link, LinkKind, rehearse};
pub use geometry::{fingerprint, static_triangles};
pub use goal::Goal;
pub use links::LinkSurvey;
pub use navigator::Navigator;
pub(crate) use navigator::{LinkUse, SavedNavigator};
pub use route::{Route, Step};
pub use settings::{LinkKinds, NavLink, NavmeshBake, NoLinks};
pub use storage::{Baked, bake, find_navmesh};
pub use surface::Surface;
pub use walks::path_length;
