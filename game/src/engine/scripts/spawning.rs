//! How a new instance of a prefab starts.

use super::config::team_of;
use crate::{
    engine::nodes::placement,
    math::{Vec3, turned},
    sim::{
        ai::enemy::Enemy,
        character::{Character, Driver, EnemyState, EnemyStatus, Status},
        motor::Motor,
    },
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

/// Puts a new instance in its place. The engine's `instantiate_at` leaves that marked as the prefab's own, so that a save would
/// drop it.
pub(crate) fn place_instance(graph: &mut Graph, node: Handle<Node>, position: Vec3, yaw: f32) {
    graph[node].local_transform_mut().set_position(position).set_rotation(turned(yaw));
    graph.update_hierarchical_data_for_descendants(node);
    let status = graph[node].try_get_script().map(|character| first_status(graph, node, character));
    if let Some((character, status)) = graph[node].try_get_script_mut::<Character>().zip(status) {
        character.first_status = status;
    }
}

/// How a character will start.
pub(crate) fn first_status(graph: &Graph, node: Handle<Node>, character: &Character) -> Status {
    let ((position, yaw), node) = (placement(graph, node).unwrap_or_default(), &graph[node]);
    Status {
        health: *character.health,
        position,
        yaw,
        height: node.try_get_script::<Motor>().map_or(*Motor::default().height, |motor| *motor.height),
        team: team_of(node, character),
        enemy: node.has_script::<Enemy>().then(|| EnemyStatus::new(EnemyState::Idle, Driver::Agent, None)),
        ..Status::default()
    }
}
