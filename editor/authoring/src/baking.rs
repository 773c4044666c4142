//! Bakes the navmesh of a scene that is not running.

use crate::{
    project::{LoadError, Project, SaveError, write_scene},
    stage,
};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{Scene, graph::GraphUpdateSwitches, navmesh::NavigationalMesh, node::Node},
};
use std::path::Path;
use thiserror::Error;
use traceur::{
    NavmeshBake,
    internal::{BakeError, Baked, Blueprint, bake, find_navmesh},
};

#[derive(Debug, Error)]
pub enum BakeFileError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Bakes a scene, and stores the result in its baked navmesh or in a new node.
pub fn bake_scene(scene: &mut Scene, progress: &dyn Fn(f32) -> bool) -> Result<Baked, BakeError> {
    // Casts need a few updates, which a copy takes so that the scene stays as it was.
    let (mut copy, _) = scene.clone_one_to_one();
    copy.graph.update_hierarchical_data();
    stage::fit_colliders(&mut copy.graph);
    for _ in 0..2 {
        let switches =
            GraphUpdateSwitches { physics_dt: false, node_overrides: Some(Default::default()), ..Default::default() };
        copy.update(Vector2::repeat(1.0), 1.0 / 60.0, switches);
    }
    let graph = &copy.graph;
    let (motor, kit) = Blueprint::of_traveller(graph, graph.root())
        .map(|traveller| (traveller.motor, traveller.vault))
        .unwrap_or_default();
    let baked = bake(graph, &motor, kit.as_ref(), &NavmeshBake::of(graph), progress)?;
    match find_navmesh(&scene.graph)
        .filter(|navmesh| navmesh.has_script::<NavmeshBake>())
        .map(|navmesh| navmesh.handle())
    {
        Some(node) => swap_bake(&mut scene.graph[node], &mut baked.to_node()),
        None => _ = scene.graph.add_node(baked.to_node()),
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

/// Bakes a scene file. The file is replaced whole or not at all.
pub fn bake_file(root: &Path, path: &Path, progress: &dyn Fn(f32) -> bool) -> Result<Baked, BakeFileError> {
    let path = &std::path::absolute(path).unwrap_or_default();
    let project = Project::open(root)?;
    let mut scene = project.whole_scene(path)?;
    let baked = bake_scene(&mut scene, progress)?;
    write_scene(&project.root, path, &mut scene)?;
    Ok(baked)
}
