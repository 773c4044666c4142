//! The rigid parts of a ragdoll and the limits of its joints, measured from a skeleton.

use crate::{
    math::{Isometry, Quat, UP, Vec3, place, unplace},
    sim::{
        clips::{Posed, Rig, Segment},
        collision::shapes::Capsule,
    },
};
use fyrox::core::arrayvec::ArrayVec;

/// The least and the most degrees about a part's X, Y and Z. Those of a limb are for the left.
type Range = [[f32; 2]; 3];

const WAIST: Range = [[-15.0, 35.0], [-20.0, 20.0], [-18.0, 18.0]];
const CHEST: Range = [[-12.0, 25.0], [-20.0, 20.0], [-15.0, 15.0]];
const HEAD: Range = [[-35.0, 40.0], [-60.0, 60.0], [-25.0, 25.0]];
const ARM: [Range; 2] = [[[-130.0, 40.0], [-55.0, 55.0], [-10.0, 110.0]], [[-130.0, -5.0], [0.0; 2], [0.0; 2]]];
const LEG: [Range; 3] = [
    [[-100.0, 12.0], [-25.0, 35.0], [-8.0, 40.0]],
    [[3.0, 125.0], [0.0; 2], [0.0; 2]],
    [[-20.0, 50.0], [-15.0, 15.0], [-10.0, 10.0]],
];

/// Which parts keep out of each other. Any others may start out overlapping, as a fat body's do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PartKind {
    Trunk,
    Forearm,
    Leg,
    Other,
}

pub(super) struct RagdollPart {
    pub segment: Segment,
    /// None for the pelvis, which comes first. Any other comes after the part that it hangs from.
    pub joint: Option<PartJoint>,
    pub kind: PartKind,
    /// In the part's frame, each with its share of the body's weight.
    pub shapes: ArrayVec<(Capsule, f32), 3>,
}

#[derive(Clone, Copy)]
pub(super) struct PartJoint {
    pub parent: usize,
    /// In the parent's frame, and turned to the middle of its range.
    pub frame: Isometry,
    /// How far it goes either way from that, in radians.
    pub limits: Vec3,
}

impl RagdollPart {
    /// The middle of its first shape, in its own frame.
    pub fn middle(&self) -> Vec3 {
        self.shapes[0].0.center()
    }

    pub fn radius(&self) -> f32 {
        self.shapes[0].0.radius
    }
}

impl PartJoint {
    /// Whether it turns about its X alone.
    pub fn is_hinge(&self) -> bool {
        self.limits.y == 0.0
    }

    /// What is left of a part's turn, as a scaled axis, when that about the joint's X is taken out.
    pub fn askew(&self, parent: &Quat, own: &Quat) -> Vec3 {
        let turn = (parent * self.frame.rotation).inverse() * own;
        (Quat::new(Vec3::x() * -2.0 * libm::atan2f(turn.i, turn.w)) * turn).scaled_axis()
    }

    /// How far a part is turned from the middle of its range, about each axis, as the physics measures that.
    pub fn angles(&self, parent: &Quat, own: &Quat) -> Vec3 {
        let turn = (parent * self.frame.rotation).inverse() * own;
        turn.imag().map(|sine| 2.0 * libm::asinf((sine * turn.w.signum()).clamp(-1.0, 1.0)))
    }
}

/// The bones between two parts keep the turn that they have in `posed`. `height` is the character's.
pub(super) fn parts_of(rig: &Rig, posed: &Posed, height: f32) -> Vec<RagdollPart> {
    let (anatomy, mut parts) = (&rig.anatomy, Vec::<RagdollPart>::with_capacity(15));
    let mut add = |segment: Segment, hung: Option<(usize, Range, f32)>, kind, shape: Capsule, weight: f32| {
        let index = parts.iter().position(|part| part.segment.bone == segment.bone).unwrap_or(parts.len());
        if index == parts.len() {
            let joint = hung.map(|(parent, range, side)| {
                let middle = Vec3::from(range.map(|[low, high]| (low + high).to_radians() / 2.0));
                let at = unplace(&parts[parent].segment.frame(posed), posed.position(segment.bone));
                let frame =
                    Isometry::from_parts(at.into(), Quat::new(middle.component_mul(&Vec3::new(1.0, side, side))));
                PartJoint { parent, frame, limits: range.map(|[low, high]| (high - low).to_radians() / 2.0).into() }
            });
            parts.push(RagdollPart { segment, joint, kind, shapes: ArrayVec::new() });
        }
        let frame = parts[index].segment.frame(posed);
        _ = parts[index]
            .shapes
            .try_push((Capsule { ends: shape.ends.map(|end| unplace(&frame, end)), ..shape }, weight));
        index
    };
    let (at, radius) = (|segment: Segment| posed.position(segment.bone), anatomy.trunk_radius);
    let (seat, collar) =
        (at(anatomy.legs[0][0]).lerp(&at(anatomy.legs[1][0]), 0.5), rig.collar(posed).translation.vector);
    // They lie across the body, so that it comes to rest on its back or its front.
    let across = |segment: Segment, share: f32, width: f32| {
        let left = segment.rotation(posed) * Vec3::x() * width * radius;
        Capsule { ends: [left, -left].map(|side| seat.lerp(&collar, share) + side), radius }
    };
    let pelvis = add(anatomy.pelvis, None, PartKind::Trunk, across(anatomy.pelvis, 0.08, 0.5), 0.16);
    let waist =
        add(anatomy.waist, Some((pelvis, WAIST, 1.0)), PartKind::Trunk, across(anatomy.waist, 0.45, 0.35), 0.13);
    let chest = add(anatomy.chest, Some((waist, CHEST, 1.0)), PartKind::Trunk, across(anatomy.chest, 0.85, 0.7), 0.17);
    let skull = anatomy.head_radius(height);
    let head = Capsule::sphere(place(&anatomy.head.frame(posed), UP * 0.85 * skull), skull);
    add(anatomy.head, Some((chest, HEAD, 1.0)), PartKind::Other, head, 0.07);
    let rod = |from, to, share: f32| Capsule { ends: [from, to], radius: (share * radius).min(0.05 * height) };
    for (side, sign) in [(0, 1.0), (1, -1.0)] {
        let ([upper, lower, _], fist) = (anatomy.arms[side], rig.fist(side, posed).translation.vector);
        let arm = add(upper, Some((chest, ARM[0], sign)), PartKind::Other, rod(at(upper), at(lower), 0.42), 0.04);
        add(lower, Some((arm, ARM[1], sign)), PartKind::Forearm, rod(at(lower), fist, 0.38), 0.03);
        let ([thigh, shin, foot], toes) = (anatomy.legs[side], posed.tip(rig.legs_to_toes()[side]));
        let leg = add(thigh, Some((pelvis, LEG[0], sign)), PartKind::Other, rod(at(thigh), at(shin), 0.6), 0.09);
        let leg = add(shin, Some((leg, LEG[1], sign)), PartKind::Leg, rod(at(shin), at(foot), 0.45), 0.05);
        let sole = rod(at(foot), at(foot).lerp(&toes, 1.15) + foot.rotation(posed) * UP * 0.3 * radius, 0.35);
        add(foot, Some((leg, LEG[2], sign)), PartKind::Leg, sole, 0.025);
    }
    parts
}
