//! Where a shot goes, and the mark that it leaves.

use crate::{
    math::{Isometry, Quat, Vec3},
    sim::{
        character::Target,
        collision::{Solids, shapes::Hit},
    },
};
use fyrox::{
    core::{pool::Handle, rand::Rng},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::f32::consts::TAU;

const MARK_SECONDS: f32 = 12.0;

pub(super) enum Struck {
    /// With the point of the hit.
    Character(Handle<Node>, Vec3),
    Level(Hit),
}

/// A direction within `spread` degrees of a view's centre.
pub(super) fn scatter(view: &Isometry, spread: f32, random: &mut impl Rng) -> Vec3 {
    let (off, round) = (spread.to_radians() * random.gen_range(0.0f32..1.0).sqrt(), random.gen_range(0.0..TAU));
    view.rotation * Vec3::new(libm::sinf(off) * libm::cosf(round), libm::sinf(off) * libm::sinf(round), libm::cosf(off))
}

/// Shoots along a line of sight. From a camera behind the shooter, what is behind the shooter is
/// passed over, and a wall between its own `eyes` and the mark still stops the shot.
pub(super) fn shoot<'a>(
    solids: Solids,
    (camera, direction): (Vec3, Vec3),
    eyes: Vec3,
    range: f32,
    victims: impl Iterator<Item = &'a Target>,
) -> Option<Struck> {
    let origin = camera + direction * (eyes - camera).dot(&direction).max(0.0);
    let wall = solids.ray(origin, direction, range);
    let range = wall.map_or(range, |wall| wall.distance);
    let hits = victims.filter_map(|victim| Some((victim.node, victim.body?.ray_distance(origin, direction, range)?)));
    let victim = hits.min_by(|a, b| a.1.total_cmp(&b.1));
    let cover = solids.between(eyes, origin + direction * (victim.map_or(range, |hit| hit.1) - 0.01));
    cover
        .map(Struck::Level)
        .or(victim.map(|hit| Struck::Character(hit.0, origin + direction * hit.1)))
        .or(wall.map(Struck::Level))
}

pub(super) fn leave_mark(scene: &mut Scene, prefab: &ModelResource, hit: Hit) {
    if !prefab.is_ok() {
        return;
    }
    let mark = prefab.instantiate(scene);
    let graph = &mut scene.graph;
    let side = if hit.normal.y.abs() < 0.9 { Vec3::y() } else { Vec3::x() };
    graph[mark].local_transform_mut().set_position(hit.point).set_rotation(Quat::face_towards(&hit.normal, &side));
    graph[mark].set_lifetime(Some(MARK_SECONDS));
    graph.update_hierarchical_data_for_descendants(mark);
    let body = graph.try_get_node(hit.collider).map(|collider| collider.parent()).unwrap_or_default();
    if graph.try_get_of_type::<RigidBody>(body).is_ok_and(|body| body.body_type() != RigidBodyType::Static) {
        graph.link_nodes_keep_global_transform(mark, body);
    }
}
