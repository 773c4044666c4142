//! Adds prefabs to a scene.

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
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
};

/// Adds an instance of a prefab to a scene, with its origin at `position` and facing `yaw` radians left of +Z. The
/// engine's `instantiate_at` leaves the place marked as the prefab's own, so that a save would drop it.
pub fn spawn(prefab: &ModelResource, scene: &mut Scene, position: Vec3, yaw: f32) -> Handle<Node> {
    let node = prefab.instantiate(scene);
    scene.graph[node].local_transform_mut().set_position(position).set_rotation(turned(yaw));
    scene.graph.update_hierarchical_data_for_descendants(node);
    let status = scene.graph[node].try_get_script().map(|character| first_status(&scene.graph, node, character));
    if let Some((character, status)) = scene.graph[node].try_get_script_mut::<Character>().zip(status) {
        character.first_status = status;
    }
    node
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
