//! A character's skeleton, limbs and clips, found by the names in its Animator.

use super::{Animator, Clip, ClipCache, Limb, Skeleton};
use crate::{actor::Fault, math::Vec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node},
};

/// A point on a bone.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// The bone's node.
    pub node: Handle<Node>,
    /// The point, in metres, in the bone's frame.
    pub offset: Vec3,
}

/// Everything needed to pose one character.
#[derive(Clone, Debug)]
pub struct Rig {
    /// The Animation Player's node.
    pub player: Handle<Node>,
    /// The bones.
    pub skeleton: Skeleton,
    pub(crate) settings: Animator,
    pub(crate) hips: usize,
    /// The bone above the hips, from which the upper body hangs.
    pub(crate) spine: usize,
    pub(crate) head: usize,
    /// Left, then right.
    pub(crate) arms: [Limb; 2],
    pub(crate) legs: [Limb; 2],
    pub(super) idle: Clip,
    /// From slowest to fastest.
    pub(super) gaits: [Clip; 3],
    pub(super) jump: Clip,
    pub(super) fall: Clip,
    pub(super) land: Clip,
    pub(super) flinch: Clip,
    pub(super) death: Clip,
}

impl Rig {
    /// Reads the model below `body`. A missing clip is added to `faults` and leaves the rest usable.
    pub(crate) fn read(
        graph: &Graph,
        body: Handle<Node>,
        settings: &Animator,
        cache: &mut ClipCache,
        faults: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        let (player, _) = graph.find_component::<AnimationPlayer>(body).ok_or(Fault::NoAnimationPlayer)?;
        let names = &*settings.bones;
        let missing = |name: &str, setting| Fault::MissingBone { name: name.to_owned(), setting };
        let root = graph.find_by_name(body, &names.root).filter(|(root, _)| *root != body);
        let (root, _) = root.ok_or_else(|| missing(&names.root, "Root"))?;
        let skeleton = Skeleton::read(graph, body, root);
        let bone = |name: &str, setting| {
            let found = graph.find_by_name(root, name).and_then(|(node, _)| skeleton.index_of(node));
            found.ok_or_else(|| missing(name, setting))
        };
        let limb = |name: &str, setting, tip| {
            Limb::ending_at(&skeleton, bone(name, setting)?, tip)
                .ok_or_else(|| Fault::NotALimb { name: name.to_owned(), setting })
        };
        let palm = *settings.palm_offset;
        let arms = [limb(&names.left_hand, "Left Hand", palm)?, limb(&names.right_hand, "Right Hand", palm)?];
        let legs = [limb(&names.left_foot, "Left Foot", 0.0)?, limb(&names.right_foot, "Right Foot", 0.0)?];
        let (hips, head) = (bone(&names.hips, "Hips")?, bone(&names.head, "Head")?);
        let below_head = std::iter::successors(Some(head), |&bone| skeleton.bones[bone].parent);
        let spine = below_head
            .take_while(|&bone| !(bone..skeleton.bones[bone].end).contains(&legs[0].upper))
            .last()
            .unwrap_or(head);
        let mut clip = |name: &str, slot: &str| {
            read_clip(graph, player, &skeleton, name, &format!("Animator > Clips > {slot}"), cache).unwrap_or_else(
                |fault| {
                    faults.push(fault);
                    Clip::still(&skeleton)
                },
            )
        };
        let clips = &*settings.clips;
        Ok(Self {
            idle: clip(&clips.idle, "Idle"),
            gaits: [clip(&clips.walk, "Walk"), clip(&clips.jog, "Jog"), clip(&clips.run, "Run")],
            jump: clip(&clips.jump, "Jump"),
            fall: clip(&clips.fall, "Fall"),
            land: clip(&clips.land, "Land"),
            flinch: clip(&clips.flinch, "Flinch"),
            death: clip(&clips.death, "Death"),
            settings: settings.clone(),
            player,
            skeleton,
            hips,
            spine,
            head,
            arms,
            legs,
        })
    }

    /// Reads one more clip. `setting` is where the designer named it.
    pub(crate) fn clip(&self, graph: &Graph, name: &str, setting: &str, cache: &mut ClipCache) -> Result<Clip, Fault> {
        read_clip(graph, self.player, &self.skeleton, name, setting, cache)
    }

    /// From a shoulder to its wrist, in metres.
    pub(crate) fn arm_length(&self) -> f32 {
        [self.arms[1].middle, self.arms[1].end]
            .iter()
            .map(|&bone| self.skeleton.rest.0[bone].translation.vector.norm())
            .sum()
    }

    /// The joints that a trace reports, by name.
    pub fn joints(&self) -> [(&'static str, Joint); 8] {
        let joint = |bone: usize, offset| Joint { node: self.skeleton.bones[bone].node, offset };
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
        ]
    }
}

fn read_clip(
    graph: &Graph,
    player: Handle<Node>,
    skeleton: &Skeleton,
    name: &str,
    setting: &str,
    cache: &mut ClipCache,
) -> Result<Clip, Fault> {
    let player = graph.try_get_of_type::<AnimationPlayer>(player).map_err(|_| Fault::NoAnimationPlayer)?;
    let missing = || Fault::MissingClip { name: name.to_owned(), setting: setting.to_owned() };
    let (_, animation) = player.animations().find_by_name_ref(name).ok_or_else(missing)?;
    Ok(Clip::read(animation, skeleton, cache))
}
