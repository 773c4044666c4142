//! Bakes the navmesh of a scene that is not running.

use crate::project::{Drafts, LoadError, Project, SaveError};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        base::{Base, BaseBuilder},
        navmesh::{NavigationalMesh, NavigationalMeshBuilder},
        node::Node,
    },
};
use std::{fs, path::Path};
use thiserror::Error;
use traceur::{
    NavmeshBake,
    internal::{BakeError, Navmesh, NavmeshPlan, OnProgress, SolidIndex, find_navmesh},
};

#[derive(Debug, Error)]
pub enum BakeFileError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("it was changed while it was being baked, and is left as it is now; bake it again")]
    SavedMeanwhile,
}

/// Bakes a scene for each size of its enemies, and stores that in its baked navmesh or in a new node.
pub fn bake_scene(scene: &mut Scene, progress: OnProgress) -> Result<Vec<Navmesh>, BakeError> {
    scene.graph.update_hierarchical_data();
    let (graph, plan) = (&scene.graph, NavmeshPlan::baked(NavmeshBake::of(&scene.graph)));
    let sources = plan.sources(SolidIndex::of(graph).in_scene(graph), &plan.profiles(graph, graph.root()));
    let count = sources.len() as f32;
    let baked = sources
        .into_iter()
        .zip(0_u16..)
        .map(|(sources, index)| sources.bake(&|share| progress((f32::from(index) + share) / count)));
    let baked = baked.collect::<Result<Vec<_>, _>>()?;
    let mut stored = plan.settings.to_node(&Vec::from_iter(&baked));
    match find_navmesh(graph).filter(|navmesh| navmesh.has_script::<NavmeshBake>()).map(|navmesh| navmesh.handle()) {
        Some(node) => swap_bake(&mut scene.graph[node], &mut stored),
        None => _ = scene.graph.add_node(stored),
    }
    Ok(baked)
}

/// Swaps the triangles and links of two baked navmeshes, and nothing else of them.
pub fn swap_bake(node: &mut Node, other: &mut Node) {
    if let Some((node, other)) = node.cast_mut::<NavigationalMesh>().zip(other.cast_mut::<NavigationalMesh>()) {
        std::mem::swap(&mut *node.navmesh_mut(), &mut *other.navmesh_mut());
    }
    if let Some((script, other)) = node.try_get_script_mut::<NavmeshBake>().zip(other.try_get_script_mut()) {
        std::mem::swap(script, other);
    }
}

/// A copy of a scene for another thread, with the same handles. The engine's own shares a navmesh's triangles behind a lock,
/// which saving takes to write while the editor's drawing takes it twice to read, so each would wait for the other.
pub fn unshared_copy(scene: &Scene, root: Handle<Node>, left_out: Handle<Node>) -> Scene {
    let (mut copy, _) = scene.clone_ex(root, true, &mut |node, _| node != left_out, &mut |_, _| {}, &mut |_, _, _| {});
    for shared in copy.graph.linear_iter_mut().filter_map(|node| node.cast_mut::<NavigationalMesh>()) {
        let triangles = shared.navmesh_ref().clone();
        let mut node = NavigationalMeshBuilder::new(BaseBuilder::new()).with_navmesh(triangles).build_node();
        if let Some(own) = node.cast_mut::<NavigationalMesh>() {
            std::mem::swap::<Base>(own, shared);
            std::mem::swap(own, shared);
        }
    }
    copy
}

/// Bakes a scene file. The file is replaced whole or not at all.
pub fn bake_file(root: &Path, path: &Path, progress: OnProgress) -> Result<Vec<Navmesh>, BakeFileError> {
    let path = &std::path::absolute(path).unwrap_or_default();
    let project = Project::open(root)?;
    let content = fs::read(path).ok();
    let mut scene = project.whole_scene(path)?;
    let baked = bake_scene(&mut scene, progress)?;
    let mut drafts = Drafts::default();
    drafts.add_scene(path, &mut scene)?;
    if fs::read(path).ok() != content {
        return Err(BakeFileError::SavedMeanwhile);
    }
    drafts.commit()?;
    Ok(baked)
}
