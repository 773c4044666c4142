use super::{Link, LinkKind};
use crate::settings::prelude::*;
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptTrait};

/// Marks a Navigational Mesh as baked, and holds the settings and links of its bake.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b720")]
#[visit(optional)]
pub struct NavmeshBake {
    /// Width of the bake's cells, in metres. Larger cells bake faster, but close narrow passages.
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
    #[reflect(hidden)]
    pub(super) links: Vec<Link>,
    /// A hash of all that the bake was made from.
    #[reflect(hidden)]
    pub(super) fingerprint: u64,
}

impl Default for NavmeshBake {
    fn default() -> Self {
        Self {
            cell_size: 0.1.into(),
            link_spacing: 1.5.into(),
            max_gap: 2.0.into(),
            max_drop: 3.0.into(),
            links: Vec::new(),
            fingerprint: 0,
        }
    }
}

settings! {
    /// A link placed by hand, from this node to another. Both must be on or beside the navmesh.
    pub struct NavLink("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b721") {
        /// The node at which the link ends.
        end: Handle<Node> = Handle::NONE,
        /// The move that crosses it.
        kind: LinkKind = LinkKind::Jump,
        /// It can also be crossed from its end to its start.
        both_ways: bool = false,
    }
}

settings! {
    /// Removes the generated links that start or end near this node.
    pub struct NoLinks("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b722") {
        /// How near, in metres.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
        radius: f32 = 2.0,
    }
}

settings! {
    /// The kinds of link that an enemy may use.
    pub struct LinkKinds("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b723") {
        /// It vaults obstacles. This needs a Vaulter.
        vault: bool = true,
        /// It jumps over gaps and onto low ledges.
        jump: bool = true,
        /// It steps off ledges.
        drop: bool = true,
        /// It climbs onto ledges. This needs a Vaulter.
        mantle: bool = true,
    }
}

impl LinkKinds {
    /// Whether each kind is allowed, by its index.
    pub(crate) fn allowed(&self) -> [bool; 4] {
        [*self.vault, *self.jump, *self.drop, *self.mantle]
    }
}

impl ScriptTrait for NavmeshBake {}
impl ScriptTrait for NavLink {}
impl ScriptTrait for NoLinks {}
