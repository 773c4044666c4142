//! Keeps a sliding body from tripping on the seams of a flat floor.
//!
//! The physics meets each triangle and each tile by itself, and takes the edge between two for a wall when a body comes
//! within a few millimetres of it. The engine gives no way to mark such edges as inner ones, so that step is taken back.

use super::is_moved_by_physics;
use crate::{
    engine::nodes::{local_frame, world_frame},
    math::{DOWN, Isometry, Quat, UP, Vec3, flat_direction, place},
    sim::collision::{LooseBody, Push, Solids},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::{Graph, physics::ContactData},
        node::Node,
        rigidbody::RigidBody,
    },
};

/// A contact is square to the ground if the cosine between them is more than this.
const SQUARE: f32 = 0.995;
/// The ground is felt this many metres to each side of a contact, and is flat there to within the second.
const BESIDE: f32 = 0.02;
const FLATNESS: f32 = 0.003;
/// A body that meets its ground faster than this, in metres a second, is landing and not sliding.
const SLIDING: f32 = 0.3;
/// The physics keeps a contact's normal until the body has moved a millimetre across it, so the body is raised by a little more.
const LIFT: f32 = 0.0015;

/// A loose body as the physics is about to step it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlidingBody {
    body: Handle<Node>,
    frame: Isometry,
    middle: Vec3,
    velocity: Vec3,
    spin: Vec3,
}

impl SlidingBody {
    /// All that are moving or are being pushed.
    pub fn all(graph: &Graph, solids: Solids, pushes: &[Push]) -> Vec<Self> {
        let mut bodies = LooseBody::all_moving(solids);
        for push in pushes {
            let is_new = bodies.iter().all(|body| body.id != push.body);
            bodies.extend(
                solids.of_body(push.body).next().filter(|_| is_new).and_then(|own| LooseBody::of(solids, own.id())),
            );
        }
        let slide = |loose: LooseBody| {
            let body = graph.try_get_of_type::<RigidBody>(loose.id).ok()?;
            let impulse: Vec3 = pushes.iter().filter(|push| push.body == loose.id).map(|push| push.impulse).sum();
            let velocity = body.lin_vel() + impulse / loose.mass;
            Some(Self {
                body: loose.id,
                frame: world_frame(graph, &graph[loose.id]),
                middle: loose.middle,
                velocity,
                spin: body.ang_vel(),
            })
        };
        bodies.into_iter().filter_map(slide).collect()
    }

    /// Has the body go on as it was going, if all that stopped it in a step of `dt` seconds was a seam.
    pub fn carry_over_seam(&self, graph: &mut Graph, solids: Solids, dt: f32) {
        let Some(ground) = self.seam_met(graph, solids.without_loose()) else { return };
        let now = world_frame(graph, &graph[self.body]);
        // Game code may have put it elsewhere since.
        let is_near =
            (now.translation.vector - self.frame.translation.vector).norm() < 0.05 + self.velocity.norm() * dt;
        if is_near && self.velocity.dot(&ground).abs() < SLIDING {
            let velocity = self.velocity - ground * self.velocity.dot(&ground);
            let mut frame = self.frame;
            frame.append_rotation_wrt_point_mut(&Quat::new(self.spin * dt), &self.middle.into());
            frame.translation.vector += velocity * dt + ground * LIFT;
            let local = local_frame(&graph[self.body]) * now.inverse() * frame;
            let body = graph[self.body].as_rigid_body_mut();
            body.local_transform_mut().set_position(local.translation.vector).set_rotation(local.rotation);
            body.set_lin_vel(velocity);
            body.set_ang_vel(self.spin);
        }
    }

    /// The normal of the ground, if a seam in it has pushed the body back and nothing else has.
    fn seam_met(&self, graph: &Graph, solids: Solids) -> Option<Vec3> {
        is_moved_by_physics(graph, self.body).then_some(())?;
        let colliders =
            graph[self.body].children().iter().filter_map(|&child| graph.try_get_of_type::<Collider>(child).ok());
        // A contact that has parted keeps its last impulse.
        let touching = graph.physics.integration_parameters.prediction_distance;
        let has_pushed = |contact: &ContactData| contact.impulse > 0.0 && contact.dist < touching;
        let mut seam = None;
        for (own, pair) in colliders.flat_map(|own| own.contacts(&graph.physics).map(|pair| (own.handle(), pair))) {
            let is_first = own == pair.collider1;
            let other: Handle<Node> = if is_first { pair.collider2 } else { pair.collider1 }.transmute();
            for manifold in &pair.manifolds {
                let normal = if is_first { -manifold.normal } else { manifold.normal };
                for contact in manifold.points.iter().filter(|contact| has_pushed(contact) && normal.y.abs() < SQUARE) {
                    let point =
                        place(&solids.pose_of(other)?, if is_first { contact.local_p2 } else { contact.local_p1 });
                    let ground = flat_ground_at(point, normal, solids)?;
                    seam = if ground.dot(&normal) < SQUARE { Some(ground) } else { seam };
                }
            }
        }
        seam
    }
}

/// The normal of the ground at a contact, if that is one plane on both sides of it, with nothing standing on it.
fn flat_ground_at(point: Vec3, normal: Vec3, solids: Solids) -> Option<Vec3> {
    let across = flat_direction(normal)? * BESIDE;
    let [before, beyond] = [across, -across].map(|side| {
        solids.ray(point + side + UP * 2.0 * BESIDE, DOWN, 4.0 * BESIDE).filter(|ground| ground.depth.is_none())
    });
    let (before, beyond) = (before?, beyond?);
    let is_in_plane = |other: Vec3| (other - before.point).dot(&before.normal).abs() < FLATNESS;
    let is_open = || solids.between(before.point + UP * 2.0 * FLATNESS, beyond.point + UP * 2.0 * FLATNESS).is_none();
    (is_in_plane(beyond.point) && is_open()).then_some(before.normal)
}
