//! Saves a tuned enemy as a prefab of its own.

use crate::{
    project::{SaveError, prefab_path, write_scene},
    wiring,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use std::path::Path;
use traceur::{
    AtRest, Enemy,
    math::{Quat, Vec3},
};

/// The name that a node's kind would get: its own, made fit for a file, and numbered if a prefab has that.
pub fn free_name(root: &Path, node: &Node) -> String {
    let words = node.name().split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = Some(Vec::from_iter(words).join("_").to_lowercase()).filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| "enemy".to_owned());
    let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    names.find(|name| !root.join(prefab_path(name)).exists()).unwrap_or_default()
}

/// The prefab goes on following the one that the enemy was placed from, in all but what was set on the enemy.
/// Its patrol and its wires belong to the level, and are left out. It returns the prefab's name.
pub fn save(root: &Path, graph: &Graph, enemy: Handle<Node>) -> Result<String, SaveError> {
    let name = free_name(root, &graph[enemy]);
    let mut leave_the_level = |_, node: &mut Node| {
        wiring::outputs(node).into_iter().for_each(|own| wiring::rewire(node, own.socket, Vec::clear));
        for own in node.try_get_scripts_mut::<Enemy>().filter(|own| !own.patrol_points.is_empty()) {
            own.patrol_points.clear();
            *own.at_rest = if *own.at_rest == AtRest::Patrol { AtRest::KeepPost } else { *own.at_rest };
        }
    };
    let (mut graph, _) = graph.clone_ex(enemy, false, &mut |_, _| true, &mut leave_the_level, &mut |_, _, _| {});
    let top = graph.root();
    graph[top].local_transform_mut().set_position(Vec3::zeros()).set_rotation(Quat::identity());
    graph[top].try_get_scripts_mut::<Enemy>().for_each(|own| *own.kind = name.clone());
    let mut scene = Scene::new();
    scene.graph = graph;
    write_scene(root, &prefab_path(&name), &mut scene)?;
    Ok(name)
}
