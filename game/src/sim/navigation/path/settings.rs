use super::SavedNavmesh;
use crate::{data::Live, settings::prelude::*, sim::navigation::links::LinkLimits};

/// Marks a Navigational Mesh as baked. It holds the settings, and a bake for the game to start from.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b720")]
#[visit(optional)]
pub struct NavmeshBake {
    /// Width of the bake's cells, in metres, for a body of 0.3 m radius. Larger cells bake faster, but close narrow passages.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.01)]
    pub cell_size: InheritableVariable<f32>,
    /// Distance between links along a border, in metres.
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.1)]
    pub link_spacing: InheritableVariable<f32>,
    /// The widest gap that gets a jump link, in metres between solid edges.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub max_gap: InheritableVariable<f32>,
    /// The highest ledge that gets a drop link, in metres.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub max_drop: InheritableVariable<f32>,
    /// Its version, and a navmesh for each size of body.
    #[reflect(hidden)]
    pub(crate) stored: Live<(u32, Vec<SavedNavmesh>)>,
}

impl Default for NavmeshBake {
    fn default() -> Self {
        Self {
            cell_size: 0.1.into(),
            link_spacing: 1.5.into(),
            max_gap: 2.0.into(),
            max_drop: 3.0.into(),
            stored: Live::default(),
        }
    }
}

impl NavmeshBake {
    pub(crate) fn limits(&self) -> LinkLimits {
        LinkLimits { spacing: *self.link_spacing, max_gap: *self.max_gap, max_drop: *self.max_drop }
    }
}
