//! Tells at little cost that a collider which stands still is as it was. The engine has no way to hear of a change.

use super::{ColliderFit, deformation::Deformation, shapes::hash_numbers, source_meshes};
use crate::{
    engine::nodes::ancestors,
    sim::{
        character::Character,
        collision::{Blocks, KeepOut, Ladder, NoVault},
        level::Crusher,
    },
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHasher,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::RigidBody,
    },
};
use std::hash::{Hash, Hasher};

/// It misses a new name, an edit of a mesh's vertices, and a script that is added above the body or in another's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ColliderGlance {
    /// The mesh that it is fitted to.
    fitted: Handle<Node>,
    /// That of a character does not.
    pub is_solid: bool,
    hash: u64,
}

impl ColliderGlance {
    /// None if a glance would miss too much: it has a script whose settings count, or its triangles are apt to change.
    pub fn of(graph: &Graph, collider: &Collider) -> Option<Self> {
        let is_solid = collider.is_sensor() || !graph.try_get_node(collider.parent()).ok()?.has_script::<Character>();
        let has_settings = |node: &Node| {
            node.has_script::<NoVault>()
                || node.has_script::<Blocks>()
                || node.has_script::<KeepOut>()
                || node.has_script::<Ladder>()
                || node.has_script::<Crusher>()
        };
        let is_deformed = |mesh| graph.try_get_of_type(mesh).is_ok_and(|mesh| Deformation::of(graph, mesh).is_some());
        let is_changeable = || {
            ancestors(graph, &graph[collider.handle()]).filter(|node| node.script_count() > 0).any(has_settings)
                || matches!(collider.shape(), ColliderShape::Heightfield(_))
                || source_meshes(collider).any(is_deformed)
        };
        let fitted = collider.try_get_script::<ColliderFit>().map(|fit| *fit.mesh).unwrap_or_default();
        let glance = (!is_solid || !is_changeable()).then_some(Self { fitted, is_solid, hash: 0 })?;
        Some(Self { hash: glance.hash_of(graph, collider)?, ..glance })
    }

    pub fn is_same(&self, graph: &Graph, collider: &Collider) -> bool {
        self.hash_of(graph, collider) == Some(self.hash)
    }

    fn hash_of(&self, graph: &Graph, collider: &Collider) -> Option<u64> {
        let (body, mut hasher) = (graph.try_get_node(collider.parent()).ok()?, FxHasher::default());
        (collider.parent(), collider.is_sensor(), body.script_count()).hash(&mut hasher);
        if self.is_solid {
            let (body_type, is_off) =
                (body.cast::<RigidBody>()?.body_type() as u8, collider.collision_groups().filter.0 == 0);
            (body_type, is_off, collider.is_globally_enabled(), collider.script_count()).hash(&mut hasher);
            hash_numbers(collider.global_transform().as_slice(), &mut hasher);
            for mesh in source_meshes(collider).chain([self.fitted]).filter_map(|mesh| graph.try_get_node(mesh).ok()) {
                hash_numbers(mesh.global_transform().as_slice(), &mut hasher);
            }
        }
        Some(hasher.finish())
    }
}
