//! The parts of a body in frames that are the same for every skeleton, whichever way its bones' own axes point.

use super::{Limb, Posed, Skeleton};
use crate::{
    math::{Isometry, Quat, UP, Vec3, turned},
    sim::clips::Sole,
};
use fyrox::core::algebra::Rotation3;

/// A bone, with the turn from its own frame to its part's. Every part of one who stands straight, with its arms down, has +X
/// to the left and +Y up. A hand is the exception: its +Z is along the fingers, and its +Y toward the thumb.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Segment {
    pub bone: usize,
    to_part: Quat,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Anatomy {
    pub pelvis: Segment,
    /// These two are one bone in a skeleton that has no more, and may even be the pelvis.
    pub waist: Segment,
    pub chest: Segment,
    pub head: Segment,
    /// The lowest bone that carries the head and no arm.
    pub neck: usize,
    /// Left, then right; each from the trunk outward.
    pub arms: [[Segment; 3]; 2],
    pub legs: [[Segment; 3]; 2],
    /// Half the depth of the trunk, and the height of the head's joint as it stands, in metres.
    pub trunk_radius: f32,
    pub head_height: f32,
    /// Each hand's fingers as they are in a fist.
    pub(super) fists: [Vec<(usize, Quat)>; 2],
}

impl Segment {
    pub fn rotation(self, posed: &Posed) -> Quat {
        posed.frame(self.bone).rotation * self.to_part
    }

    pub fn frame(self, posed: &Posed) -> Isometry {
        Isometry::from_parts(posed.position(self.bone).into(), self.rotation(posed))
    }

    pub fn turn_to(self, skeleton: &Skeleton, rotation: Quat, posed: &mut Posed) {
        posed.turn(skeleton, self.bone, rotation * self.rotation(posed).inverse());
    }
}

/// The rotation whose +Y is along `up`, with its +X as near to `left` as that allows.
pub(crate) fn square(left: Vec3, up: Vec3) -> Quat {
    let up = up.try_normalize(1e-6).unwrap_or(UP);
    let ahead = left.cross(&up).try_normalize(1e-6);
    ahead.map_or_else(Quat::identity, |ahead| {
        Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[up.cross(&ahead), up, ahead]))
    })
}

/// The axis about which one bone turns toward another, unless they are too near straight to tell.
fn hinge_of(from: Vec3, to: Vec3) -> Option<Vec3> {
    Some(from.cross(&to)).filter(|bend| bend.norm() > 0.15 * from.norm() * to.norm())
}

impl Anatomy {
    /// Measures a body that stands at the origin. In `fighting`, its hands are fists.
    pub fn of(
        skeleton: &Skeleton,
        [pelvis, spine, head]: [usize; 3],
        (arms, soles): ([Limb; 2], [Sole; 2]),
        standing: &Posed,
        fighting: Option<&Posed>,
    ) -> Self {
        let at = |bone| standing.position(bone);
        let segment = |bone, part: Quat| Segment { bone, to_part: standing.frame(bone).rotation.inverse() * part };
        let up_to_head = || std::iter::successors(Some(head), |&bone| skeleton.parent(bone));
        let carries_an_arm = |bone: &usize| arms.iter().any(|arm| skeleton.is_below(arm.upper, *bone));
        let chest = up_to_head().find(carries_an_arm).filter(|&chest| chest > pelvis).unwrap_or(pelvis);
        let [shoulders, hips] =
            [arms, soles.map(|sole| sole.leg)].map(|[left, right]| at(left.upper) - at(right.upper));
        let arm = |limb: Limb| {
            let (upper, lower) = (at(limb.middle) - at(limb.upper), at(limb.end) - at(limb.middle));
            let hinge = hinge_of(lower, upper).unwrap_or(shoulders);
            let fingers = (standing.tip(limb) - at(limb.end)).try_normalize(1e-4).unwrap_or(lower);
            let hand = square(hinge, fingers.cross(&hinge));
            [
                segment(limb.upper, square(hinge, -upper)),
                segment(limb.middle, square(hinge, -lower)),
                segment(limb.end, hand),
            ]
        };
        let leg = |sole: Sole| {
            let (Limb { upper, middle, end, .. }, foot) =
                (sole.leg, turned(sole.print(standing.frame(sole.leg.end)).yaw));
            let hinge = hinge_of(at(middle) - at(upper), at(end) - at(middle)).unwrap_or(foot * Vec3::x());
            [
                segment(upper, square(hinge, at(upper) - at(middle))),
                segment(middle, square(hinge, at(middle) - at(end))),
                segment(end, foot),
            ]
        };
        let fist = |arm: Limb| {
            let closed = |bone: usize| Some((bone, fighting?.pose.0[bone].rotation));
            let fingers = (arm.end + 1..skeleton.bones[arm.end].end).filter_map(closed);
            fingers.filter(|(bone, closed)| closed.angle_to(&standing.pose.0[*bone].rotation) > 0.02).collect()
        };
        Self {
            pelvis: segment(pelvis, square(hips, UP)),
            waist: segment(spine.max(pelvis).min(chest), square(hips + shoulders, UP)),
            chest: segment(chest, square(shoulders, UP)),
            head: segment(head, Quat::identity()),
            neck: up_to_head().take_while(|bone| !carries_an_arm(bone)).last().unwrap_or(head),
            arms: arms.map(arm),
            legs: soles.map(leg),
            trunk_radius: (0.22 * shoulders.norm()).max(0.58 * hips.norm()).max(0.04),
            head_height: at(head).y,
            fists: arms.map(fist),
        }
    }

    /// In metres, for a character whose crown is at some height.
    pub fn head_radius(&self, height: f32) -> f32 {
        (0.45 * (height - self.head_height)).clamp(0.05 * height, 0.25 * height)
    }
}
