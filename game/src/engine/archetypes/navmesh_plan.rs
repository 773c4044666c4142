//! Reads what a scene says of its navmeshes.

use super::{Archetypes, Prefabs};
use crate::{
    engine::scripts::{drawn_triangles, pieces_of},
    math::Vec3,
    sim::{
        actor::CharacterConfig,
        navigation::{
            bake::{Drawing, Size},
            links::AgentProfile,
            path::{LiveNavmesh, NavmeshBake, Sources},
        },
        step::NavmeshPlan,
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

impl NavmeshPlan {
    /// A navmesh that was drawn by hand takes the place of the bake.
    pub fn of(graph: &Graph) -> Self {
        let drawing = drawn_triangles(graph).map(|triangles: Vec<[Vec3; 3]>| Arc::new(Drawing::of(&triangles)));
        Self { drawing, ..Self::baked(NavmeshBake::of(graph)) }
    }

    /// One for each size of the characters that navigate below a node, from the commonest on. With no such character it
    /// is one for any other, or else for the default body.
    pub fn profiles(&self, graph: &Graph, root: Handle<Node>) -> Vec<(Size, AgentProfile)> {
        let mut archetypes = Archetypes::default();
        let mut prefabs = Prefabs::default();
        let resources =
            graph.traverse_iter(root).flat_map(|(_, node)| pieces_of(node)).filter_map(|piece| piece.prefab());
        let expected =
            resources.filter_map(|resource| prefabs.get(resource, &mut archetypes)?.config.as_deref().cloned());
        let expected = Vec::from_iter(expected.filter(CharacterConfig::navigates));
        let present =
            graph.traverse_iter(root).filter_map(|(node, _)| CharacterConfig::read(graph, node, &mut archetypes.clips));
        let all: Vec<_> = present.chain(expected).collect();
        let own: Vec<_> = all.iter().filter(|own| own.navigates()).map(|own| self.size_of(own)).collect();
        let mut sizes = Vec::new();
        for &size in &own {
            sizes.extend((!sizes.contains(&size)).then_some(size));
        }
        sizes.sort_by_key(|size| std::cmp::Reverse(own.iter().filter(|own| *own == size).count()));
        sizes.extend(all.first().filter(|_| own.is_empty()).map(|first| self.size_of(first)));
        let profiles: Vec<_> =
            sizes.into_iter().filter_map(|size| Some((size, self.profile(size, all.iter())?))).collect();
        if profiles.is_empty() { vec![self.anyone()] } else { profiles }
    }
}

impl LiveNavmesh {
    /// Starts from what a scene has stored, and begins to bring that up to date.
    pub fn of_scene(graph: &Graph, sources: Sources) -> Self {
        Self::start(sources, NavmeshBake::stored(graph))
    }
}
