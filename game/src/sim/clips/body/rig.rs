//! A character's skeleton, limbs and clips.

use super::{Anatomy, Limb, Posed, Prop, Skeleton, limbs::stopped_short};
use crate::{
    math::{Quat, UP, Vec3, flat},
    shared::Shared,
    sim::{
        Fault, Id,
        clips::{Animator, CLEARANCE, Clip, Gaits, Sole, Transitions},
        collision::{Solids, shapes::Capsule},
    },
};
use std::{collections::BTreeMap, sync::Arc};

/// How near a solid the joint of a head may come, in metres.
const HEAD_ROOM: f32 = 0.11;

/// A point on a bone.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// The bone.
    pub bone: usize,
    /// Its node, if it has one.
    pub node: Id,
    /// The point, in metres, in the bone's frame.
    pub offset: Vec3,
}

/// All the clips of a model, by name.
#[derive(Clone, Debug, Default)]
pub struct ClipSet(pub(crate) Arc<BTreeMap<String, Result<Clip, Fault>>>);

impl ClipSet {
    /// A clip, or what is wrong with it. `setting` is where the designer named it.
    pub fn get(&self, name: &str, setting: &str) -> Result<&Clip, Fault> {
        let missing = || Fault::MissingClip { name: name.to_owned(), setting: setting.to_owned() };
        self.0.get(name).ok_or_else(missing)?.as_ref().map_err(Clone::clone)
    }
}

/// Everything needed to pose one character.
#[derive(Clone, Debug)]
pub struct Rig {
    /// The Animation Player's node, unless the model's nodes have been taken out of the scene.
    pub player: Id,
    /// The bones.
    pub skeleton: Skeleton,
    pub(crate) settings: Shared<Animator>,
    /// Its clips.
    pub clips: ClipSet,
    pub(crate) bone_names: Vec<String>,
    /// The pelvis.
    pub hips: usize,
    /// The bone above the hips, from which the upper body hangs.
    pub spine: usize,
    /// The head.
    pub head: usize,
    /// The arms: left, then right.
    pub arms: [Limb; 2],
    /// The legs: left, then right.
    pub legs: [Limb; 2],
    pub(crate) anatomy: Arc<Anatomy>,
    pub(crate) props: Vec<Prop>,
    pub(crate) transitions: Arc<Transitions>,
    pub(crate) idle: Clip,
    pub(crate) soles: [Sole; 2],
    pub(crate) gaits: Arc<Gaits>,
    pub(crate) jump: Clip,
    pub(crate) fall: Clip,
    pub(crate) land: Clip,
    pub(crate) flinch: Clip,
    pub(crate) death: Clip,
}

impl Rig {
    /// The first bone of a name.
    pub fn bone(&self, name: &str) -> Option<usize> {
        self.bone_names.iter().position(|own| own == name)
    }

    /// Whether it has no arms and legs that can be posed. Its [`Self::arms`] and [`Self::legs`] are then only placeholders.
    pub fn is_creature(&self) -> bool {
        *self.settings.is_creature
    }

    /// The legs, each with the ball of its foot for a tip.
    pub fn legs_to_toes(&self) -> [Limb; 2] {
        self.soles.map(|sole| Limb { tip: sole.ball, ..sole.leg })
    }

    /// Holds the soles just clear of ground at a height, so that they do not skim it on the way to a landing.
    pub(crate) fn keep_soles_over(&self, ground: f32, posed: &mut Posed) {
        for sole in &self.soles {
            let short = ground + CLEARANCE - sole.print(posed.frame(sole.leg.end)).point.y;
            if short > 0.0 {
                posed.reach(&self.skeleton, sole.leg, posed.tip(sole.leg) + UP * short);
            }
        }
    }

    /// Keeps a pose that reaches out of its capsule out of the level: the trunk gives way, and then the legs and perhaps
    /// the arms.
    pub fn keep_clear(&self, capsule: Capsule, solids: Solids, arms_too: bool, posed: &mut Posed) {
        for (bone, room) in [(self.hips, 0.09), (self.head, HEAD_ROOM)] {
            let point = posed.position(bone);
            if let Some(free) = stopped_short(solids, on_axis(capsule, point), point, room) {
                posed.shift(&self.skeleton, self.hips, free - point);
            }
        }
        let tips = [(self.legs_to_toes(), 0.015), (self.legs, 0.04), (self.arms, 0.015)];
        for (pair, room) in tips.into_iter().take(2 + usize::from(arms_too)) {
            for limb in pair {
                posed.keep_short(&self.skeleton, limb, solids, on_axis(capsule, posed.position(limb.upper)), room);
                posed.keep_out(&self.skeleton, limb, solids, 0.9 * room);
            }
        }
    }

    /// Draws knees and feet back from whatever is between them and the hips.
    pub fn keep_legs_short(&self, solids: Solids, posed: &mut Posed) {
        let hips = posed.position(self.hips);
        if solids.overlap(Capsule::sphere(hips, self.soles[0].leg_length)).is_none() {
            return;
        }
        for (leg, to_toes) in self.legs.into_iter().zip(self.legs_to_toes()) {
            let knee = posed.position(leg.middle);
            if let Some(free) = stopped_short(solids, hips, knee, 0.05) {
                let hip = posed.position(leg.upper);
                // A knee that is held back goes down, and takes its foot with it.
                let drop = ((knee - hip).norm_squared() - flat(free - hip).norm_squared()).max(0.0).sqrt();
                let lowered = flat(free - hip) - UP * drop;
                let wanted = if (free - knee).y.abs() < flat(free - knee).norm() { lowered } else { free - hip };
                let turn =
                    Quat::scaled_rotation_between(&(knee - hip), &wanted, ((free - knee).norm() / 0.08).min(1.0));
                posed.turn(&self.skeleton, leg.upper, turn.unwrap_or_default());
            }
            posed.keep_short(&self.skeleton, to_toes, solids, hips, 0.015);
        }
    }

    /// How many times as thick as a grown person's its hands and limbs are, going by its head, if it is of some height. It is 1 or more.
    pub fn bulk(&self, height: f32) -> f32 {
        libm::powf((self.anatomy.head_radius(height) / (0.075 * height)).max(1.0), 0.6)
    }

    /// Bends the back as far as keeps the head out of the level, and leaves the feet where they are.
    pub fn keep_head_clear(&self, capsule: Capsule, solids: Solids, posed: &mut Posed) {
        self.keep_head_clear_of((capsule, Vec3::zeros()), solids, posed);
    }

    /// The same for a head that is about to move by some offset.
    pub(crate) fn keep_head_clear_of(&self, (capsule, ahead): (Capsule, Vec3), solids: Solids, posed: &mut Posed) {
        let [waist, head] = [self.spine, self.head].map(|bone| posed.position(bone));
        let Some(free) = stopped_short(solids, on_axis(capsule, head), head + ahead, HEAD_ROOM) else { return };
        let free = free - ahead;
        let ankles = self.legs.map(|leg| posed.tip(leg));
        posed.turn(
            &self.skeleton,
            self.spine,
            Quat::rotation_between(&(head - waist), &(free - waist)).unwrap_or_default(),
        );
        posed.shift(&self.skeleton, self.hips, free - posed.position(self.head));
        self.legs.into_iter().zip(ankles).for_each(|(leg, ankle)| posed.reach(&self.skeleton, leg, ankle));
    }

    /// Moves the trunk toward where the palms are to be, as far as the arms fall short, and sets them there.
    pub fn hold(&self, holds: [Vec3; 2], posed: &mut Posed) {
        let short = |(arm, hold): (Limb, Vec3)| {
            let gap = hold - (posed.position(arm.upper) + posed.tip(arm) - posed.position(arm.end));
            gap - gap.cap_magnitude(0.98 * self.arm_length())
        };
        let most = self.arms.into_iter().zip(holds).map(short).max_by(|a, b| a.norm().total_cmp(&b.norm()));
        posed.shift(&self.skeleton, self.hips, most.unwrap_or_default());
        self.arms.into_iter().zip(holds).for_each(|(arm, hold)| posed.reach(&self.skeleton, arm, hold));
    }

    /// A clip's pose at a time, for a body that stands at the origin.
    pub fn posed(&self, clip: &Clip, time: f32) -> Posed {
        clip.posed(&self.skeleton, time)
    }

    /// From a shoulder to its wrist, in metres.
    pub fn arm_length(&self) -> f32 {
        let up_the_arm = std::iter::successors(Some(self.arms[1].end), |&bone| self.skeleton.parent(bone));
        up_the_arm
            .take_while(|&bone| bone != self.arms[1].upper)
            .map(|bone| self.skeleton.rest.0[bone].translation.vector.norm())
            .sum()
    }

    /// The joints that a trace reports, by name.
    #[doc(hidden)]
    pub fn joints(&self) -> [(&'static str, Joint); 10] {
        let joint = |bone: usize, offset| Joint { bone, node: self.skeleton.bones[bone].node, offset };
        let origin = |bone| joint(bone, Vec3::zeros());
        let ([left_arm, right_arm], [left_leg, right_leg]) = (self.arms, self.legs);
        [
            ("head", origin(self.head)),
            ("hips", origin(self.hips)),
            ("left_hand", joint(left_arm.end, left_arm.tip)),
            ("right_hand", joint(right_arm.end, right_arm.tip)),
            ("left_knee", origin(left_leg.middle)),
            ("right_knee", origin(right_leg.middle)),
            ("left_foot", origin(left_leg.end)),
            ("right_foot", origin(right_leg.end)),
            ("left_toe", joint(left_leg.end, self.soles[0].ball)),
            ("right_toe", joint(right_leg.end, self.soles[1].ball)),
        ]
    }
}

fn on_axis(Capsule { ends: [low, high], .. }: Capsule, point: Vec3) -> Vec3 {
    Vec3::new(low.x, point.y.clamp(low.y, high.y), low.z)
}
