//! Getting about: the navmesh, its links, paths over both, and the agent that follows them.

pub(crate) mod bake;
pub(crate) mod crowd;
pub(crate) mod links;
pub(crate) mod mesh;
pub(crate) mod path;
