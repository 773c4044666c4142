//! Keeps colliders on their meshes while editing, when their scripts do not run.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, node::Node},
};
use std::collections::HashMap;
use traceur::internal::collider_frame;
use traceur_authoring::{problems::source_meshes, stage::fit_colliders};

/// These changes take no command: they follow from transforms, which are on the undo stack.
#[derive(Default)]
pub struct Colliders {
    /// For each mesh collider, the sum of its meshes' transforms as seen from it.
    built_from: HashMap<Handle<Node>, Matrix4<f32>>,
}

impl Colliders {
    /// Says whether any collider changed.
    pub fn follow_meshes(&mut self, open: &mut OpenScene) -> bool {
        let graph = &mut open.scene.graph;
        let mut stale = Vec::new();
        for (handle, collider) in
            graph.pair_iter().filter_map(|(handle, node)| Some((handle, node.cast::<Collider>()?)))
        {
            let meshes = source_meshes(collider).into_iter().filter_map(|mesh| graph.try_get_node(mesh).ok());
            let Some(sum) = meshes.map(|mesh| mesh.global_transform()).reduce(|a, b| a + b) else { continue };
            let seen = collider_frame(graph, collider).inverse().to_homogeneous() * sum;
            let built = self.built_from.entry(handle).or_insert(seen);
            if (*built - seen).amax() > 0.005 {
                *built = seen;
                stale.push(handle);
            }
        }
        // The engine bakes a mesh into its collider only when the shape is set.
        for &handle in &stale {
            graph[handle].as_collider_mut().shape_mut();
        }
        fit_colliders(graph) || !stale.is_empty()
    }
}
