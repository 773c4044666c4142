//! The scene node that holds a navmesh: one drawn by hand, or the settings and the result of a bake.

use crate::{
    data::Live,
    engine::nodes::world_frame,
    math::{Vec3, is_finite},
    settings::correct,
    sim::{
        collision::NodeName,
        navigation::{
            links::{Markers, NavLink, NoLinks},
            path::{Navmesh, NavmeshBake, SavedNavmesh},
        },
    },
};
use fyrox::{
    core::math::TriangleDefinition,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        navmesh::{NavigationalMesh, NavigationalMeshBuilder},
        node::Node,
    },
    utils::navmesh,
};

/// A stored bake of another version is not used. Raise it whenever the same level would bake differently.
const VERSION: u32 = 2;
/// Corners further than this from the origin, in metres, are in no navmesh.
const FURTHEST: f32 = 1e5;

/// The scene's navmesh: a baked one if there is one, or else one drawn by hand.
pub fn find_navmesh(graph: &Graph) -> Option<&NavigationalMesh> {
    navmesh_among(graph.linear_iter())
}

fn navmesh_among<'a>(nodes: impl Iterator<Item = &'a Node>) -> Option<&'a NavigationalMesh> {
    let navmeshes = nodes.filter(|node| node.is_globally_enabled()).filter_map(|node| node.cast::<NavigationalMesh>());
    navmeshes.min_by_key(|navmesh| !navmesh.has_script::<NavmeshBake>())
}

/// The triangles of the scene's navmesh, if that was drawn by hand.
pub(crate) fn drawn_triangles(graph: &Graph) -> Option<Vec<[Vec3; 3]>> {
    let navmesh = find_navmesh(graph).filter(|node| !node.has_script::<NavmeshBake>())?.navmesh_ref();
    let corner = |index: u32| {
        navmesh
            .vertices()
            .get(index as usize)
            .copied()
            .filter(|corner| corner.iter().all(|value| value.abs() < FURTHEST))
    };
    Some(
        navmesh
            .triangles()
            .iter()
            .filter_map(|face| Some([corner(face[0])?, corner(face[1])?, corner(face[2])?]))
            .collect(),
    )
}

impl NavmeshBake {
    /// The settings of a scene's bake, in range, or else the defaults.
    #[doc(hidden)]
    pub fn of(graph: &Graph) -> Self {
        Self::among(graph.linear_iter())
    }

    pub(crate) fn among<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let own = navmesh_among(nodes).and_then(|navmesh| navmesh.try_get_script::<Self>());
        let mut settings = own.map(Self::settings).unwrap_or_default();
        correct(&mut settings);
        settings
    }

    fn settings(&self) -> Self {
        let [cell_size, link_spacing, max_gap, max_drop] =
            [&self.cell_size, &self.link_spacing, &self.max_gap, &self.max_drop].map(Clone::clone);
        Self { cell_size, link_spacing, max_gap, max_drop, stored: Live::default() }
    }

    pub(crate) fn stored(graph: &Graph) -> &[SavedNavmesh] {
        match find_navmesh(graph).and_then(|node| node.try_get_script::<Self>()).map(|own| &*own.stored) {
            Some((VERSION, navmeshes)) => navmeshes,
            _ => &[],
        }
    }

    /// A stock node with these settings that stores some navmeshes, and has the triangles of the first for other code.
    #[doc(hidden)]
    pub fn to_node(&self, navmeshes: &[&Navmesh]) -> Node {
        let stored: Vec<_> = navmeshes.iter().map(|navmesh| navmesh.save(None)).collect();
        let (mut vertices, mut indices) = (Vec::new(), FxHashMap::default());
        let mut index = |corner: Vec3| {
            *indices.entry([corner.x, corner.y, corner.z].map(f32::to_bits)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let triangles = stored.iter().take(1).flat_map(|saved| &saved.tiles).flat_map(|tile| &tile.triangles);
        let triangles = triangles.map(|corners| TriangleDefinition(corners.map(&mut index))).collect();
        let script = Self { stored: Live((VERSION, stored)), ..self.settings() };
        NavigationalMeshBuilder::new(BaseBuilder::new().with_name("Navmesh").with_script(script))
            .with_navmesh(navmesh::Navmesh::new(triangles, vertices))
            .build_node()
    }
}

/// Whether a node places, removes or limits links.
pub(crate) fn is_marker(node: &Node) -> bool {
    node.has_script::<NavLink>() || node.has_script::<NoLinks>() || node.has_script::<NavmeshBake>()
}

pub(crate) fn read_markers<'a>(graph: &'a Graph, nodes: impl Iterator<Item = &'a Node>) -> Markers {
    let place_of = |node: &Node| Some(world_frame(graph, node).translation.vector).filter(|&place| is_finite(place));
    let mut markers = Markers::default();
    for node in nodes.filter(|node| node.is_globally_enabled()) {
        if let Some(place) = place_of(node) {
            node.try_get_scripts::<NoLinks>().for_each(|script| markers.add_remover(place, script));
        }
        for script in node.try_get_scripts::<NavLink>() {
            let ends = place_of(node).zip(graph.try_get_node(*script.end).ok().and_then(place_of));
            markers.add_link(node.handle(), script, ends.map(Into::into));
        }
    }
    markers
}

/// What is wrong with a node that is among a navmesh's bad links.
pub fn bad_link_message(node: &Node) -> String {
    format!("{}: its Nav Link needs an End, and both nodes within 1 m of the navmesh", NodeName::of(node))
}
