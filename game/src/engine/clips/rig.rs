//! Finds a character's skeleton, limbs and clips by the names in its Animator.

use super::{ClipCache, props::read_props, sampling::read_clips};
use crate::sim::{
    Fault,
    clips::{Anatomy, Animator, Clip, ClipNames, Gait, Gaits, Limb, Rig, Skeleton, Sole, Transitions},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node},
};

impl Rig {
    /// Reads the model below `body`. A missing clip is added to `faults` and leaves the rest usable.
    /// A skeleton that is `known` is not read again from nodes that have since been posed.
    pub(crate) fn read(
        graph: &Graph,
        body: Handle<Node>,
        settings: &Animator,
        known: Option<&Skeleton>,
        cache: &mut ClipCache,
        faults: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        let (player, _) = graph.find_component::<AnimationPlayer>(body).ok_or(Fault::NoAnimationPlayer)?;
        let names = &*settings.bones;
        let missing = |name: &str, setting| Fault::MissingBone { name: name.to_owned(), setting };
        let root = graph.find_by_name(body, &names.root).filter(|(root, _)| *root != body);
        let (root, _) = root.ok_or_else(|| missing(&names.root, "Root"))?;
        let known = known.filter(|known| known.is_whole(graph) && known.node(0) == root);
        let skeleton = known.cloned().unwrap_or_else(|| Skeleton::read(graph, body, root));
        let bone = |name: &str, setting| {
            // A mesh may have the same name.
            let found = skeleton.bones.iter().position(|bone| graph[bone.node].name() == name);
            found.ok_or_else(|| missing(name, setting))
        };
        let is_creature = *settings.is_creature;
        let limb = |[upper, middle, end]: [(&str, &'static str); 3], tip| {
            if is_creature {
                return Ok(Limb::placeholder());
            }
            let bones = [bone(upper.0, upper.1)?, bone(middle.0, middle.1)?, bone(end.0, end.1)?];
            Limb::of(&skeleton, bones, tip).ok_or_else(|| Fault::NotALimb { name: end.0.to_owned(), setting: end.1 })
        };
        let palm = *settings.palm_offset;
        let arms = [
            limb(
                [
                    (&names.left_upper_arm, "Left Upper Arm"),
                    (&names.left_forearm, "Left Forearm"),
                    (&names.left_hand, "Left Hand"),
                ],
                palm,
            )?,
            limb(
                [
                    (&names.right_upper_arm, "Right Upper Arm"),
                    (&names.right_forearm, "Right Forearm"),
                    (&names.right_hand, "Right Hand"),
                ],
                palm,
            )?,
        ];
        let legs = [
            limb(
                [(&names.left_thigh, "Left Thigh"), (&names.left_shin, "Left Shin"), (&names.left_foot, "Left Foot")],
                0.0,
            )?,
            limb(
                [
                    (&names.right_thigh, "Right Thigh"),
                    (&names.right_shin, "Right Shin"),
                    (&names.right_foot, "Right Foot"),
                ],
                0.0,
            )?,
        ];
        let (hips, head) = (bone(&names.hips, "Hips")?, bone(&names.head, "Head")?);
        let below_head = std::iter::successors(Some(head), |&bone| skeleton.bones[bone].parent);
        let spine = below_head
            .take_while(|&bone| !(bone..skeleton.bones[bone].end).contains(&legs[0].upper))
            .last()
            .unwrap_or(head);
        let spine = if is_creature { hips } else { spine };
        let toes = [&names.left_toes, &names.right_toes].map(|name| bone(name, "").ok());
        let soles = [0, 1].map(|side| Sole::of(&skeleton, legs[side], toes[side]));
        let props = if is_creature { Vec::new() } else { read_props(graph, body, &skeleton, arms, faults) };
        let all_clips = read_clips(graph, player, &skeleton, &soles, cache);
        let mut read = |name: &str, slot: &str, is_needed: bool| {
            let group = if slot.contains('>') { "" } else { "Clips > " };
            let clip = all_clips.get(name, &format!("Animator > {group}{slot}")).map(Clip::sampled);
            clip.map_err(|fault| faults.extend(is_needed.then_some(fault))).ok()
        };
        let (clips, shipped) = (&*settings.clips, ClipNames::default());
        // A model need not have these, unless they have been given names of a designer's own.
        let [left, back, right] = [0, 1, 2].map(|heading| {
            let slots = clips.side_gaits()[heading].into_iter().zip(shipped.side_gaits()[heading]);
            let found =
                slots.filter_map(|((name, slot), (usual, _))| read(name, slot, !name.is_empty() && name != usual));
            Vec::from_iter(found.map(|clip| Gait::new(clip, false)))
        });
        let transitions = [0, 1, 2].map(|kind| {
            let ((name, slot), (usual, _)) = (clips.transitions()[kind], shipped.transitions()[kind]);
            let own = read(name, slot, !name.is_empty() && name != usual);
            let mirrored = own.as_ref().and_then(|_| read(&format!("{name}_mirrored"), slot, false));
            Vec::from_iter(own.into_iter().chain(mirrored))
        });
        for (index, layer) in settings.layers.iter().enumerate() {
            read(&layer.clip, &format!("Layers {index} > Clip"), true);
        }
        // The kit's own clips are the best measure, where the model has them.
        let [standing, fighting] = [&*shipped.idle, "fist_guard"].map(|name| read(name, "", false));
        let still = Clip::still(&skeleton, &soles);
        let idle = read(&clips.idle, "Idle", true).unwrap_or_else(|| still.clone());
        // A creature does without what it has not named.
        let mut clip = |name: &str, slot: &str| read(name, slot, !is_creature || !name.is_empty());
        let forward = [
            (&clips.walk, &shipped.walk, "Walk"),
            (&clips.jog, &shipped.jog, "Jog"),
            (&clips.run, &shipped.run, "Run"),
        ];
        let forward = forward.map(|(name, usual, slot)| (clip(name, slot), **name != **usual));
        let [jump, fall, land, flinch, death] = [
            (&clips.jump, "Jump"),
            (&clips.fall, "Fall"),
            (&clips.land, "Land"),
            (&clips.flinch, "Flinch"),
            (&clips.death, "Death"),
        ]
        .map(|(name, slot)| clip(name, slot));
        let fastest = forward.iter().rev().find_map(|(clip, _)| clip.clone()).filter(|_| is_creature);
        if is_creature && fastest.is_none() {
            faults.push(Fault::Contradiction("it has no gait; name a clip in Animator > Clips > Walk or Run"));
        }
        let [in_the_air, standing_still] =
            [fastest.unwrap_or_else(|| still.clone()), if is_creature { idle.clone() } else { still.clone() }];
        let forward = forward.map(|(clip, is_own)| (clip.unwrap_or_else(|| in_the_air.clone()), is_own));
        let played =
            |is_reversed| Gait::ladder(forward.clone().map(|(clip, is_own)| (Gait::new(clip, is_reversed), is_own)));
        let gaits = Gaits([played(false), left, if back.is_empty() { played(true) } else { back }, right]);
        let (standing, fighting) =
            (standing.as_ref().unwrap_or(&idle).posed(&skeleton, 0.0), fighting.map(|own| own.posed(&skeleton, 0.0)));
        let anatomy = Anatomy::of(&skeleton, [hips, spine, head], (arms, soles), &standing, fighting.as_ref());
        Ok(Self {
            transitions: Transitions::new(transitions, &|clip, time| {
                anatomy.pelvis.rotation(&clip.posed(&skeleton, time))
            })
            .into(),
            anatomy: anatomy.into(),
            props,
            idle,
            jump: jump.unwrap_or_else(|| in_the_air.clone()),
            fall: fall.unwrap_or(in_the_air),
            land: land.unwrap_or(standing_still),
            flinch: flinch.unwrap_or_else(|| still.clone()),
            death: death.unwrap_or(still),
            gaits: gaits.shared(),
            settings: settings.clone().into(),
            player,
            clips: all_clips,
            bone_names: skeleton.bones.iter().map(|bone| graph[bone.node].name_owned()).collect(),
            skeleton,
            hips,
            spine,
            head,
            arms,
            legs: soles.map(|sole| sole.leg),
            soles,
        })
    }
}
