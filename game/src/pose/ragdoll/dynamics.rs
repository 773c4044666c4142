//! Takes a ragdoll's parts through some time, on the engine's physics library.
//!
//! The world is made anew each time, of the parts and the little of the level that is round them. So a ragdoll is plain data
//! that a snapshot can hold, it sees every change to the level, and the scene's own bodies never feel it.

use super::parts::{PartJoint, PartKind, RagdollPart};
use crate::{
    math::{Isometry, Vec3, place},
    sim::{
        Id,
        collision::{Solids, shapes::Capsule},
    },
};
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

const LONGEST_STEP: f32 = 1.0 / 59.0;
const MOST_STEPS: f32 = 8.0;
const WEIGHT: f32 = 70.0;
/// The parts turn as if they were this many metres thicker. The solver cannot hold thin ones to their limits.
const GIRTH: f32 = 0.1;
/// A part slows by at most this many metres a second squared, and so begins to before it meets a solid at speed.
const HARDEST_STOP: f32 = 130.0;
const AXES: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
const LEVEL: Group = Group::GROUP_1;

/// Where a part is from the ragdoll's origin, and how its middle moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct PartMotion {
    pub frame: Isometry,
    pub velocity: Vec3,
    pub spin: Vec3,
}

/// What acts on the parts.
pub(super) struct Forces<'a> {
    pub solids: Solids<'a>,
    pub origin: Vec3,
    pub gravity: f32,
    pub friction: f32,
    /// The angles that each part's joint is driven to, and how stiffly, per second squared.
    pub targets: &'a [Vec3],
    pub stiffness: f32,
    /// Per second.
    pub damping: f32,
    /// A joint that is beyond its limit comes back by this many radians at most, so that a pose is not torn out of.
    pub easing: f32,
}

/// The colliders near a ragdoll that can move, each where it last was.
pub(super) type Movers = Vec<(Id, Isometry)>;

pub(super) fn simulate(
    parts: &[RagdollPart],
    motions: &mut [PartMotion],
    movers: &mut Movers,
    forces: &Forces,
    dt: f32,
) {
    let (mut bodies, mut colliders, mut joints) = (RigidBodySet::new(), ColliderSet::new(), ImpulseJointSet::new());
    let middles = Vec::from_iter(parts.iter().zip(&*motions).map(|(part, motion)| place(&motion.frame, part.middle())));
    let fastest = motions.iter().map(|motion| motion.velocity.norm()).fold(0.0, f32::max);
    let mut handles = Vec::with_capacity(parts.len());
    for (index, (part, motion)) in parts.iter().zip(&*motions).enumerate() {
        let middle = forces.origin + middles[index];
        let body = RigidBodyBuilder::dynamic()
            .pose(motion.frame.into())
            .linvel(cushioned(motion.velocity, Capsule::sphere(middle, part.radius()), forces.solids).into())
            .angvel(motion.spin.into())
            .additional_mass_properties(mass_of(part))
            .angular_damping(0.12 * forces.damping)
            .can_sleep(false);
        handles.push(bodies.insert(body));
        // A limb that starts beyond a thin wall is drawn back through it.
        let is_cut_off = part
            .joint
            .is_some_and(|joint| forces.solids.between(forces.origin + middles[joint.parent], middle).is_some());
        for (shape, _) in &part.shapes {
            let collider =
                ColliderBuilder::capsule_from_endpoints(shape.ends[0].into(), shape.ends[1].into(), shape.radius);
            let collider =
                collider.density(0.0).friction(forces.friction).collision_groups(groups_of(part.kind, is_cut_off));
            colliders.insert_with_parent(collider, handles[index], &mut bodies);
        }
        let Some(joint) = part.joint else { continue };
        let built = build_joint(joint, [&motions[joint.parent], motion], forces.targets.get(index), forces);
        joints.insert(handles[joint.parent], handles[index], built, false);
    }
    let [low, high] =
        [Vec3::inf, Vec3::sup].map(|pick| middles.iter().fold(middles[0], |bound, middle| pick(&bound, middle)));
    let largest =
        parts.iter().map(|part| part.radius() + (part.shapes[0].0.ends[0] - part.middle()).norm()).fold(0.0, f32::max);
    let bounds = ((low + high) / 2.0, ((high - low) / 2.0).add_scalar(largest + 0.05 + fastest * dt));
    add_level(bounds, (&mut bodies, &mut colliders), movers, forces, dt);

    let steps = (dt / LONGEST_STEP).ceil().clamp(1.0, MOST_STEPS);
    let parameters = IntegrationParameters {
        dt: (dt / steps).min(2.0 * LONGEST_STEP),
        num_internal_pgs_iterations: 2,
        normalized_prediction_distance: 0.02 + fastest.min(15.0) * dt / steps,
        normalized_max_corrective_velocity: 1.5,
        ..Default::default()
    };
    let (mut pipeline, mut islands, mut ccd) = (PhysicsPipeline::new(), IslandManager::new(), CCDSolver::new());
    let (mut broad, mut narrow, mut unused) = (BroadPhaseBvh::new(), NarrowPhase::new(), MultibodyJointSet::new());
    for _ in 0..steps as u8 {
        let gravity = Vector::NEG_Y * forces.gravity;
        pipeline.step(
            gravity,
            &parameters,
            &mut islands,
            &mut broad,
            &mut narrow,
            &mut bodies,
            &mut colliders,
            &mut joints,
            &mut unused,
            &mut ccd,
            &(),
            &(),
        );
    }
    for (motion, body) in motions.iter_mut().zip(handles.into_iter().map(|handle| &bodies[handle])) {
        *motion =
            PartMotion { frame: (*body.position()).into(), velocity: body.linvel().into(), spin: body.angvel().into() };
    }
}

/// The library would add up the shapes' with the platform's own cosine, which differs from one to the next.
fn mass_of(part: &RagdollPart) -> MassProperties {
    let mass = WEIGHT * part.shapes.iter().map(|(_, share)| share).sum::<f32>();
    let Capsule { ends: [from, to], radius } = part.shapes[0].0;
    let inertia = mass * (GIRTH * GIRTH + 0.4 * radius * radius + (to - from).norm_squared() / 16.0);
    MassProperties::new(part.middle().into(), mass, Vector::splat(inertia))
}

/// `target` is the angles that it is driven to.
fn build_joint(
    joint: PartJoint,
    [parent, own]: [&PartMotion; 2],
    target: Option<&Vec3>,
    forces: &Forces,
) -> GenericJoint {
    let (parent, own) = (&parent.frame.rotation, &own.frame.rotation);
    let (angles, is_hinge) = (joint.angles(parent, own), joint.is_hinge());
    let locked = if is_hinge { JointAxesMask::LOCKED_REVOLUTE_AXES } else { JointAxesMask::LOCKED_SPHERICAL_AXES };
    let mut built = GenericJointBuilder::new(locked).local_frame1(joint.frame.into()).contacts_enabled(false);
    if is_hinge {
        let askew = joint.askew(parent, own);
        built = built.local_frame2(Isometry::rotation(askew.cap_magnitude(forces.easing) - askew).into());
    }
    for (number, axis) in AXES.into_iter().enumerate().take(if is_hinge { 1 } else { 3 }) {
        let limit = joint.limits[number].max(angles[number].abs() - forces.easing);
        let target = target.map_or(0.0, |angles| angles[number].clamp(-limit, limit));
        built = built.limits(axis, [-limit, limit]).motor_position(axis, target, forces.stiffness, forces.damping);
    }
    built.build()
}

/// The level has made its move already, so whatever has moved starts from where it was.
fn add_level(
    (center, half_size): (Vec3, Vec3),
    (bodies, colliders): (&mut RigidBodySet, &mut ColliderSet),
    movers: &mut Movers,
    &Forces { solids, origin, friction, .. }: &Forces,
    dt: f32,
) {
    let before = std::mem::take(movers);
    for (id, frame, shape) in solids.clipped((origin + center, half_size)) {
        let (frame, now) = (Isometry::from(center) * frame, solids.pose_of(id).filter(|_| solids.has_ever_moved(id)));
        let collider = ColliderBuilder::new(shape)
            .friction(friction)
            .collision_groups(InteractionGroups::all().with_memberships(LEVEL));
        movers.extend(now.map(|now| (id, now)));
        let Some((now, (_, was))) = now.zip(before.iter().find(|(known, was)| *known == id && Some(*was) != now))
        else {
            colliders.insert(collider.position(frame.into()));
            continue;
        };
        let [now, was] = [now, *was].map(|pose| Isometry::from(-origin) * pose);
        let start = was * now.inverse() * frame;
        let body = RigidBodyBuilder::kinematic_velocity_based()
            .pose(start.into())
            .linvel(((frame.translation.vector - start.translation.vector) / dt).into())
            .angvel(((now.rotation * was.rotation.inverse()).scaled_axis() / dt).into());
        colliders.insert_with_parent(collider.density(0.0), bodies.insert(body), bodies);
    }
}

/// A velocity from which a shape can still stop at the solid that it is bound for.
fn cushioned(velocity: Vec3, shape: Capsule, solids: Solids) -> Vec3 {
    const SAFE_SPEED: f32 = 2.5;
    let speed = velocity.norm();
    let hit = (speed > SAFE_SPEED)
        .then(|| solids.slide(shape, velocity / speed, speed * speed / (2.0 * HARDEST_STOP)))
        .flatten();
    hit.filter(|hit| !solids.has_ever_moved(hit.collider)).map_or(velocity, |hit| {
        let approach = -velocity.dot(&hit.normal);
        let most = (SAFE_SPEED * SAFE_SPEED + 2.0 * HARDEST_STOP * hit.distance * approach.max(0.0) / speed).sqrt();
        velocity + hit.normal * (approach - most).max(0.0)
    })
}

fn groups_of(kind: PartKind, is_cut_off: bool) -> InteractionGroups {
    let (own, met) = match kind {
        PartKind::Trunk => (Group::GROUP_2, Group::GROUP_3),
        PartKind::Forearm => (Group::GROUP_3, Group::GROUP_2),
        PartKind::Leg => (Group::GROUP_4, Group::GROUP_4),
        PartKind::Other => (Group::GROUP_5, Group::NONE),
    };
    InteractionGroups::new(own, if is_cut_off { met } else { met | LEVEL }, InteractionTestMode::And)
}
