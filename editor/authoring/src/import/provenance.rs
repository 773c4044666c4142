//! What an imported prefab remembers of the files that it was made from. It is kept in properties of its motion root.

use super::attachments::MOTION_ROOT;
use fyrox::{
    graph::SceneGraph,
    scene::{
        base::{Property, PropertyValue},
        graph::Graph,
        node::Node,
    },
};

/// One for each file, in the order in which their clips were named.
const CLIP_FILE: &str = "Clips from";
/// A measure of the model's skeleton, which all its tracks are made to fit.
const SPREAD: &str = "Spread of the model";

/// `clip_files` are paths from the character's folder.
pub(super) fn remember(graph: &mut Graph, clip_files: impl Iterator<Item = String>) {
    let Some((root, node)) = graph.find_by_name_from_root(MOTION_ROOT) else { return };
    let files = clip_files.map(|file| (CLIP_FILE, PropertyValue::String(file)));
    let all = files.chain(spread(graph, node).map(|spread| (SPREAD, PropertyValue::F32(spread))));
    graph[root].set_properties(all.map(|(name, value)| Property { name: name.to_owned(), value }).collect());
}

pub(super) fn clip_files(graph: &Graph) -> Vec<String> {
    let root = graph.find_by_name_from_root(MOTION_ROOT).into_iter();
    let files = root.flat_map(|(_, root)| root.find_properties_ref(CLIP_FILE)).filter_map(|own| match &own.value {
        PropertyValue::String(file) => Some(file.clone()),
        _ => None,
    });
    files.collect()
}

/// Whether a node is the motion root of a model whose bones have changed since it was imported.
pub fn is_outdated(graph: &Graph, node: &Node) -> bool {
    match node.find_first_property_ref(SPREAD).map(|own| &own.value) {
        Some(PropertyValue::F32(then)) => spread(graph, node).is_some_and(|now| (now - then).abs() > 0.002 * then),
        _ => false,
    }
}

/// The sum of the distances of the model's bones from its origin.
fn spread(graph: &Graph, motion_root: &Node) -> Option<f32> {
    let model = graph.try_get_node(*motion_root.children().first()?).ok()?.root_resource()?;
    let state = model.state();
    let bones = state.data_ref()?.get_scene().graph.linear_iter().filter(|node| node.is_pivot());
    Some(bones.map(|bone| bone.global_position().norm()).sum())
}
