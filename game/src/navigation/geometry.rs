//! What a bake is made from.

use super::NavmeshBake;
use crate::{
    action::vault::{NoVault, VaultAssets},
    character::Motor,
    math::Vec3,
    world::{Mover, Solids, triangles},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// The triangles of every solid collider on a static body.
pub fn static_triangles(solids: Solids) -> Vec<[Vec3; 3]> {
    let (graph, solids) = (solids.graph, solids.for_navmesh());
    graph
        .linear_iter()
        .filter_map(|node| node.cast::<Collider>())
        .filter(|collider| solids.includes(collider) && is_static(graph, collider.handle()))
        .flat_map(|collider| triangles(graph, collider))
        .collect()
}

pub(super) fn is_static(graph: &Graph, collider: Handle<Node>) -> bool {
    let body = graph.try_get_node(collider).and_then(|collider| graph.try_get_of_type::<RigidBody>(collider.parent()));
    body.is_ok_and(|body| body.body_type() == RigidBodyType::Static && !body.has_script::<Mover>())
}

/// A hash that changes when a new bake would differ. It is saved, so it must never depend on the
/// build, nor on the order of the scene's nodes.
pub fn fingerprint(
    graph: &Graph,
    triangles: &[[Vec3; 3]],
    motor: &Motor,
    kit: Option<&VaultAssets>,
    bake: &NavmeshBake,
) -> u64 {
    let body = [
        &motor.height,
        &motor.radius,
        &motor.step_height,
        &motor.max_slope,
        &motor.run_speed,
        &motor.jump_height,
        &motor.gravity,
    ];
    let own = [&bake.cell_size, &bake.link_spacing, &bake.max_gap, &bake.max_drop];
    let limits = kit.into_iter().flat_map(|kit| {
        let limits = &*kit.settings.limits;
        [
            &limits.min_height,
            &limits.max_height,
            &limits.max_mantle_height,
            &limits.max_depth,
            &limits.max_top_slope,
            &limits.max_landing_height,
            &kit.settings.landing_distance,
        ]
    });
    let settings = hash(
        body.into_iter()
            .chain(own)
            .chain(limits)
            .map(|value| **value)
            .chain(kit.map(|kit| f32::from(*kit.settings.mantle))),
    );
    let shapes = triangles.iter().map(|triangle| hash(triangle.iter().flatten().copied()));
    let forbidden =
        graph.linear_iter().filter(|node| node.try_get_script::<NoVault>().is_some_and(|script| *script.active));
    shapes.chain(forbidden.map(|node| hash(node.global_position().iter().copied()))).fold(settings, u64::wrapping_add)
}

/// FNV-1a over whole steps of about 8 mm. The odd step keeps round sizes away from its edges, where
/// a last bit would tip them.
fn hash(values: impl Iterator<Item = f32>) -> u64 {
    let bytes = values.flat_map(|value| ((value * 127.3).round() as i32).to_le_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
