//! Who is in a piece's sensor colliders.

use crate::{
    engine::{director::Questions, scripts::Player},
    sim::character::Character,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};

/// A piece's own node if that is a sensor, and those of its children that are.
pub(super) fn sensors(graph: &Graph, piece: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
    let parts = [piece].into_iter().chain(graph[piece].children().iter().copied());
    parts.filter(|&part| graph.try_get_of_type::<Collider>(part).is_ok_and(Collider::is_sensor))
}

/// The living who are in it or have just passed through, of a team or, if that is empty, of any.
pub(super) fn visitors(
    graph: &Graph,
    piece: Handle<Node>,
    arrivals: &mut Vec<Handle<Node>>,
    team: &str,
) -> Vec<Handle<Node>> {
    let (mut found, team) = (std::mem::take(arrivals), team.trim());
    if let Some(questions) = Questions::of(graph) {
        found.extend(sensors(graph, piece).flat_map(|sensor| questions.inside(sensor)));
    }
    found.sort_by_key(|node| node.index());
    found.dedup();
    found.retain(|&node| {
        let status = character(graph, node).map(Character::status);
        status.is_some_and(|status| status.health > 0 && (team.is_empty() || status.team == Some(team)))
    });
    found
}

/// The first of those that has a Player script.
pub(super) fn visiting_player(
    graph: &Graph,
    piece: Handle<Node>,
    arrivals: &mut Vec<Handle<Node>>,
) -> Option<Handle<Node>> {
    visitors(graph, piece, arrivals, "").into_iter().find(|&node| graph[node].has_script::<Player>())
}

pub(super) fn faults(graph: &Graph, piece: Handle<Node>) -> Vec<String> {
    let fault = "it has no volume; give it a Collider as a child, with Is Sensor set";
    Vec::from_iter(sensors(graph, piece).next().is_none().then(|| fault.to_owned()))
}

pub(crate) fn character(graph: &Graph, node: Handle<Node>) -> Option<&Character> {
    graph.try_get_node(node).ok()?.try_get_script()
}

pub(super) fn character_mut(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Character> {
    graph.try_get_node_mut(node).ok()?.try_get_script_mut()
}
