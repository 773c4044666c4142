//! Poses the back, the neck and the hands of any skeleton.

use super::{Posed, Rig, square};
use crate::math::{Isometry, Quat, Vec3, mix_frames, mix_rotations, place};

/// The sign of X on the left, and on the right.
const SIDES: [f32; 2] = [1.0, -1.0];

impl Rig {
    /// The middle of a fist: 0 for the left, 1 for the right. Its +Z is where the knuckles point, and its +Y toward the thumb.
    pub fn fist(&self, side: usize, posed: &Posed) -> Isometry {
        self.anatomy.arms[side][2].frame(posed) * Isometry::from(self.wrist_to_fist(side))
    }

    /// The hilt of a blade in the right fist. The blade lies along its +Z.
    pub fn hilt(&self, posed: &Posed) -> Isometry {
        const RAKE: f32 = 0.97;
        self.fist(1, posed) * Quat::new(Vec3::x() * -RAKE)
    }

    /// Closes a hand and takes it to a frame, with the elbow down and out. At a `share` below 1 it goes part of the way.
    pub fn set_fist(&self, side: usize, fist: &Isometry, share: f32, posed: &mut Posed) {
        let (skeleton, limb, [upper, lower, hand]) = (&self.skeleton, self.arms[side], self.anatomy.arms[side]);
        let before = [limb.upper, limb.middle, limb.end].map(|bone| (bone, posed.pose.0[bone]));
        let (shoulder, wrist) = (posed.position(limb.upper), place(fist, -self.wrist_to_fist(side)));
        let elbow = self.anatomy.chest.rotation(posed) * Vec3::new(0.6 * SIDES[side], -1.0, -0.35);
        let hinge = (wrist - shoulder).cross(&elbow);
        // The arm is bent a little in the right plane, and then reaches in that.
        for (segment, bend) in [(upper, 0.4), (lower, -0.4)] {
            let rotation = square(hinge, shoulder - wrist) * Quat::new(Vec3::x() * bend);
            segment.turn_to(skeleton, rotation, posed);
        }
        hand.turn_to(skeleton, fist.rotation, posed);
        posed.reach(skeleton, limb, wrist + posed.tip(limb) - posed.position(limb.end));
        for (bone, before) in before {
            posed.pose.0[bone] = mix_frames(&before, &posed.pose.0[bone], share);
        }
        posed.refresh(skeleton, limb.upper);
        self.close_hand(side, share, posed);
    }

    /// How much further than its arm reaches a fist's frame is.
    pub fn shortfall_to(&self, side: usize, fist: &Isometry, posed: &Posed) -> Vec3 {
        let gap = place(fist, -self.wrist_to_fist(side)) - posed.position(self.arms[side].upper);
        gap - gap.cap_magnitude(0.97 * self.arm_length())
    }

    /// Curls the fingers as they are in the clip `fist_guard`.
    pub fn close_hand(&self, side: usize, share: f32, posed: &mut Posed) {
        for (bone, closed) in &self.anatomy.fists[side] {
            let rotation = &mut posed.pose.0[*bone].rotation;
            *rotation = mix_rotations(rotation, closed, share);
        }
        posed.refresh(&self.skeleton, self.arms[side].end);
    }

    /// The point midway between the shoulders, turned as the chest is.
    pub fn collar(&self, posed: &Posed) -> Isometry {
        let [left, right] = self.arms.map(|arm| posed.position(arm.upper));
        Isometry::from_parts(left.lerp(&right, 0.5).into(), self.anatomy.chest.rotation(posed))
    }

    /// The head's rotation. Its +Z is out of the face.
    pub fn gaze(&self, posed: &Posed) -> Quat {
        self.anatomy.head.rotation(posed)
    }

    /// How many hands its largest [prop](super::Held) takes, or 0 if it has none.
    pub fn hands_taken(&self) -> usize {
        self.props.iter().map(|prop| 1 + usize::from(prop.second_grip.is_some())).max().unwrap_or(0)
    }

    /// Spreads a rotation of the chest over the back. It is an axis in the world, as long as the angle.
    pub fn bend_back(&self, rotation: Vec3, posed: &mut Posed) {
        let upper = Some(self.anatomy.chest.bone).filter(|&chest| chest > self.spine).unwrap_or(self.spine);
        [self.spine, upper].into_iter().for_each(|bone| posed.turn(&self.skeleton, bone, Quat::new(rotation / 2.0)));
    }

    /// Likewise a rotation of the head, over the neck.
    pub fn bend_neck(&self, rotation: Vec3, posed: &mut Posed) {
        for bone in [self.anatomy.neck, self.head] {
            posed.turn(&self.skeleton, bone, Quat::new(rotation / 2.0));
        }
    }

    fn wrist_to_fist(&self, side: usize) -> Vec3 {
        Vec3::new(-0.43 * SIDES[side], 0.0, 1.33) * *self.settings.palm_offset
    }
}
