//! Keeps the skins of a character's meshes bound as its model file has them.
//!
//! A mesh that was given other materials is saved with its own list of bones, while its vertices still come from the file.
//! They count those bones in the file's order, which is another for an FBX file since 0.2.0, or for a file exported anew.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};

/// Bounds a chain of prefabs that are made of each other.
const DEEPEST: u32 = 16;

pub(super) fn rebind_skins(graph: &mut Graph, character: Handle<Node>) {
    let is_skinned =
        |node: &Node| node.cast::<Mesh>().is_some_and(|mesh| mesh.surfaces().iter().any(|own| !own.bones.is_empty()));
    let meshes = graph.traverse_iter(character).filter(|(_, node)| is_skinned(node));
    let rebound =
        Vec::from_iter(meshes.filter_map(|(mesh, node)| Some((mesh, bones_in_file_order(graph, character, node)?))));
    for (mesh, lists) in rebound {
        for (surface, bones) in graph[mesh].as_mesh_mut().surfaces_mut().iter_mut().zip(lists) {
            surface.bones.set_value_silent(bones);
        }
    }
}

/// A list for each surface. None if they are right already, or if a bone is gone.
fn bones_in_file_order(graph: &Graph, character: Handle<Node>, mesh: &Node) -> Option<Vec<Vec<Handle<Node>>>> {
    with_source(graph, mesh, DEEPEST, &mut |file, source| {
        let surfaces = source.cast::<Mesh>()?.surfaces();
        let is_same = |(own, other): (&Handle<Node>, &Handle<Node>)| {
            graph.try_get_node(*own).ok().map(|own| own.name()) == file.try_get_node(*other).ok().map(|own| own.name())
        };
        let mut pairs = mesh.as_mesh().surfaces().iter().zip(surfaces);
        if pairs.all(|(own, other)| {
            own.bones.len() == other.bones.len() && own.bones.iter().zip(other.bones()).all(is_same)
        }) {
            return None;
        }
        let find = |&bone: &Handle<Node>| Some(graph.find_by_name(character, file.try_get_node(bone).ok()?.name())?.0);
        surfaces.iter().map(|surface| surface.bones.iter().map(find).collect()).collect()
    })
}

/// Calls `read` with the node that all others are instances of, and its graph.
fn with_source<T>(
    graph: &Graph,
    node: &Node,
    depth: u32,
    read: &mut dyn FnMut(&Graph, &Node) -> Option<T>,
) -> Option<T> {
    let Some(prefab) = node.resource().filter(|_| depth > 0) else { return read(graph, node) };
    let state = prefab.state();
    let graph = &state.data_ref()?.get_scene().graph;
    with_source(graph, graph.try_get_node(node.original_handle_in_resource()).ok()?, depth - 1, read)
}
