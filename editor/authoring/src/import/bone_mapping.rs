//! Decides which bone plays each part: by the designer's word, a VRM file's map, the names, and the shape.

use super::{
    added_joints::digits_on,
    bones::Bones,
    names,
    parts::{
        self, CHEST, COUNT, FOOT, FOREARM, HAND, HEAD, HIPS, NECK, Parts, SHOULDER, SPINE, THIGH, TOES, UPPER_ARM,
    },
    shape::Shape,
};
use traceur::math::Vec3;

/// What a name adds to the merit of a bone as a joint, in a limb whose other joints have no telling names.
const NAME_HINT: f32 = 0.3;

/// `chosen` are parts with their bones, or with none for a part that is to go without.
pub fn cast(bones: &Bones, chosen: &[(usize, Option<usize>)]) -> Parts {
    let mut certain = by_marks(bones);
    let parts = if certain[HIPS].is_some() { certain } else { by_names(bones) };
    chosen.iter().for_each(|&(part, bone)| certain[part] = bone);
    let mut bone_mapping = BoneMapping { bones, parts, certain };
    bone_mapping.keep_certain();
    bone_mapping.find_limbs();
    bone_mapping.leave_fingers_out();
    bone_mapping.keep_certain();
    bone_mapping.find_trunk();
    bone_mapping.keep_certain();
    if certain[SHOULDER[0]..].iter().all(Option::is_none) && bone_mapping.faces_backward() == Some(true) {
        let (left, right) = bone_mapping.parts[SHOULDER[0]..].split_at_mut(SHOULDER[1] - SHOULDER[0]);
        left.swap_with_slice(right);
    }
    chosen.iter().for_each(|&(part, bone)| bone_mapping.parts[part] = bone);
    bone_mapping.parts
}

fn by_marks(bones: &Bones) -> Parts {
    let mut parts = [None; COUNT];
    for (bone, mark) in bones.marks.iter().enumerate() {
        if let Some(part) = mark.as_deref().and_then(names::recognise) {
            parts[part] = Some(bone);
        }
    }
    parts
}

fn by_names(bones: &Bones) -> Parts {
    let mut parts = [None; COUNT];
    let mut candidates: Vec<_> = bones.all().collect();
    // Of two with a part's name, the one that moves the skin plays it; then a hand before a wrist.
    candidates.sort_by_key(|&bone| (bones.weights[bone] == 0.0, bones.names[bone].to_lowercase().contains("wrist")));
    for bone in candidates {
        if let Some(part) = names::recognise(&bones.names[bone]) {
            parts[part].get_or_insert(bone);
        }
    }
    parts
}

struct BoneMapping<'a> {
    bones: &'a Bones,
    parts: Parts,
    certain: Parts,
}

impl BoneMapping<'_> {
    fn keep_certain(&mut self) {
        self.parts.iter_mut().zip(self.certain).for_each(|(part, certain)| *part = certain.or(*part));
    }

    fn pair(&self, pair: [usize; 2]) -> Option<[usize; 2]> {
        Some([self.parts[pair[0]]?, self.parts[pair[1]]?])
    }

    fn middle(&self, pair: [usize; 2]) -> Vec3 {
        (self.bones.position(pair[0]) + self.bones.position(pair[1])) / 2.0
    }

    /// A limb may be in loose pieces, but not back to front.
    fn is_whole(&self, limb: [usize; 3]) -> bool {
        let [Some(upper), Some(middle), Some(end)] = limb.map(|part| self.parts[part]) else { return false };
        !self.bones.tree.is_within(upper, middle) && !self.bones.tree.is_within(middle, end)
    }

    fn find_limbs(&mut self) {
        let (bones, limbs) = (self.bones, parts::limbs());
        if limbs.as_flattened().iter().all(|&limb| self.is_whole(limb)) {
            return;
        }
        let shape = Shape::of(bones);
        let named_pair = limbs
            .iter()
            .flat_map(|[left, right]| left.iter().zip(right))
            .find_map(|(&left, &right)| self.pair([left, right]));
        let found = shape.limbs(named_pair.map(|[left, right]| bones.position(left) - bones.position(right)));
        let found = found.map_or([None, None], |found| [Some(found.arms), Some(found.legs)]);
        for ((pair, found), is_arm) in limbs.into_iter().zip(found).zip([true, false]) {
            let named = pair.map(|limb| limb.into_iter().find_map(|part| self.parts[part]));
            let chains = [0, 1].map(|side| {
                let mut chain =
                    named[side].map(|bone| shape.limb_through(bone)).or_else(|| Some(found.as_ref()?[side].clone()))?;
                // Short limbs can make the trunk look like their own first bones.
                chain.retain(|&bone| named[1 - side].is_none_or(|other| !bones.tree.is_within(other, bone)));
                Some(chain).filter(|chain| !chain.is_empty())
            });
            let trunk =
                chains[0].as_ref().zip(chains[1].as_ref()).map(|(left, right)| self.middle([left[0], right[0]]));
            for (side, (limb, chain)) in pair.into_iter().zip(chains).enumerate() {
                let Some(chain) = chain.filter(|_| !self.is_whole(limb)) else { continue };
                if let Some(joints) = self.short_limb(limb, &chain, is_arm) {
                    limb.into_iter().zip(joints).for_each(|(part, bone)| self.parts[part] = bone);
                    continue;
                }
                let hint = |joint: usize, bone: usize| match Some(bone) {
                    bone if self.certain[limb[joint]] == bone => 100.0,
                    bone if self.parts[limb[joint]] == bone => NAME_HINT,
                    _ => 0.0,
                };
                let Some(joints) = shape.joints(&chain, trunk.filter(|_| is_arm), hint) else { continue };
                limb.into_iter().zip(joints).for_each(|(part, bone)| self.parts[part] = Some(bone));
                let beside = |joint: usize| chain.iter().position(|&bone| bone == joint);
                if is_arm {
                    self.parts[SHOULDER[side]] = beside(joints[0]).and_then(|index| Some(chain[index.checked_sub(1)?]));
                } else if self.parts[TOES[side]].is_none_or(|toes| joints.contains(&toes)) {
                    self.parts[TOES[side]] = beside(joints[2]).and_then(|index| chain.get(index + 1).copied());
                }
            }
        }
    }

    /// The joints of a limb that has only one or two, after any collarbone.
    fn short_limb(&self, limb: [usize; 3], chain: &[usize], is_arm: bool) -> Option<[Option<usize>; 3]> {
        let is_collarbone = |bone: &usize| is_arm && SHOULDER.iter().any(|&part| self.parts[part] == Some(*bone));
        let chain = Vec::from_iter(chain.iter().copied().skip_while(is_collarbone));
        match (limb.map(|part| self.parts[part]), &chain[..]) {
            ([Some(upper), None, Some(end)], &[first, second, ..]) if [first, second] == [upper, end] => {
                Some([Some(upper), None, Some(end)])
            }
            ([_, _, Some(_)], _) => None,
            ([Some(upper), Some(middle), _], [.., last]) if *last == middle => Some([Some(upper), Some(middle), None]),
            ([Some(upper), Some(middle), _], _) if is_arm && !digits_on(self.bones, middle).is_empty() => {
                Some([Some(upper), Some(middle), None])
            }
            (_, &[only]) => Some([Some(only), None, None]),
            (_, &[upper, lower]) => Some([Some(upper), Some(lower), None]),
            _ => None,
        }
    }

    /// With no hand bone, the shape takes one of the fingers for it.
    fn leave_fingers_out(&mut self) {
        for (forearm, hand) in FOREARM.into_iter().zip(HAND) {
            let digits = self.parts[forearm].map(|forearm| digits_on(self.bones, forearm)).unwrap_or_default();
            self.parts[hand].take_if(|hand| digits.iter().any(|&digit| self.bones.tree.is_within(*hand, digit)));
        }
    }

    /// Some rigs are named for the sides of one who looks at them. The skin of both feet then lies behind the ankles.
    fn faces_backward(&self) -> Option<bool> {
        let (bones, thighs, feet) = (self.bones, self.pair(THIGH)?, self.pair(FOOT)?);
        let left = bones.position(thighs[0]) - bones.position(thighs[1]);
        let ahead = left.cross(&(self.middle(thighs) - self.middle(feet)));
        Some(feet.into_iter().all(|foot| {
            let skin = bones.skin.points(&bones.world).filter(|point| bones.tree.is_within(point.node, foot));
            let reaches = skin.map(|point| (point.position - bones.position(foot)).dot(&ahead));
            let (behind, before) =
                reaches.fold((0.0, 0.0), |(behind, before), own| ((-own).max(behind), own.max(before)));
            behind > 2.0 * before
        }))
    }

    /// The trunk's bones have too many names to list, but their places give them away.
    fn find_trunk(&mut self) {
        let (bones, tree) = (self.bones, &self.bones.tree);
        let Some((thighs, arms)) = self.pair(THIGH).zip(self.pair(UPPER_ARM)) else {
            return self.find_trunk_without_limbs();
        };
        let (pelvis, shoulders) = (self.middle(thighs), self.middle(arms));
        let back = shoulders - pelvis;
        // 0 at the hip joints and 1 at the shoulders.
        let level = |bone: usize| (bones.position(bone) - pelvis).dot(&back) / back.norm_squared();
        let across = bones.position(arms[0]) - bones.position(arms[1]);
        let is_central =
            |&bone: &usize| (bones.position(bone) - shoulders).dot(&across).abs() < 0.05 * across.norm_squared();
        let is_vertebra = |&bone: &usize| names::unqualified(&bones.names[bone]).to_lowercase().contains("spine");
        let by_level = |a: &usize, b: &usize| level(*a).total_cmp(&level(*b));

        let above_arms = |bone: usize| arms.iter().any(|&arm| tree.is_within(arm, bone));
        let skull = bones.all().filter(is_central).filter(|&bone| level(bone) > 0.9 && !above_arms(bone));
        let skull: Vec<_> = skull
            .filter(|&bone| {
                Some(bone) != self.parts[NECK] && !SHOULDER.iter().any(|&part| self.parts[part] == Some(bone))
            })
            .collect();
        // Rigify calls the neck and the head the last bones of the spine.
        let last_vertebra = skull
            .iter()
            .copied()
            .filter(is_vertebra)
            .max_by_key(|&bone| (bones.weights[bone] > 0.0, tree.upward(bone).count(), bone));
        let Some(head) = self.parts[HEAD].or(last_vertebra).or_else(|| self.head_among(&skull)) else { return };

        // Where only the bones that move the skin were exported, the limbs hang from none of these.
        let has_skin = bones.weights[head] > 0.0;
        let loose = bones.all().filter(is_vertebra).filter(|&bone| bones.weights[bone] > 0.0);
        let column: Vec<_> = tree
            .upward(head)
            .skip(1)
            .filter(|&bone| bones.is_bone[bone])
            .chain(loose)
            .filter(|&bone| bone != head)
            .collect();
        let solid = || column.iter().copied().filter(|&bone| !has_skin || bones.weights[bone] > 0.0);
        let carries_all = |&bone: &usize| thighs.iter().chain([&head]).all(|&below| tree.is_within(below, bone));
        let fork =
            Some(tree.fork([tree.fork(thighs), head])).filter(|&fork| bones.is_bone[fork] && level(fork).abs() < 0.5);
        let lowest = || solid().filter(|&bone| level(bone) > -0.5).min_by(by_level);
        let named = self.parts[HIPS];
        let Some(hips) = self.certain[HIPS].or(named.filter(carries_all)).or(fork).or(named).or_else(lowest) else {
            return;
        };

        // A Biped's arms hang from its neck.
        let is_back = |&bone: &usize| Some(bone) != self.parts[NECK] && !tree.is_within(hips, bone);
        let fork = tree.upward(tree.fork(arms)).find(is_back).filter(|&fork| tree.is_within(head, fork));
        let highest = || solid().filter(is_back).filter(|&bone| level(bone) < 1.0).max_by(by_level);
        let chest = self.certain[CHEST].or(fork).or_else(highest).unwrap_or(hips);
        let is_spine = |&bone: &usize| is_back(&bone) && !tree.is_within(thighs[0], bone);
        let spine = tree.upward(chest).skip(1).filter(is_spine).last();
        let neck = self.parts[NECK].or(tree.parent(head).filter(|&neck| !tree.is_within(chest, neck)));
        (self.parts[HIPS], self.parts[SPINE], self.parts[CHEST]) = (Some(hips), spine, Some(chest));
        (self.parts[NECK], self.parts[HEAD]) = (neck, Some(head));
    }

    /// So that a refusal lists only what is truly missing.
    fn find_trunk_without_limbs(&mut self) {
        let tree = &self.bones.tree;
        let above = |limb: [usize; 2]| limb.into_iter().find_map(|part| tree.parent(self.parts[part]?));
        let below_head = self.parts[HEAD].and_then(|head| tree.parent(head));
        (self.parts[CHEST], self.parts[HIPS]) = (above(UPPER_ARM).or(below_head), self.parts[HIPS].or(above(THIGH)));
    }

    /// The one with the most skin on it or, with no skin, the one after the neck.
    fn head_among(&self, skull: &[usize]) -> Option<usize> {
        let (bones, tree) = (self.bones, &self.bones.tree);
        let heaviest = skull
            .iter()
            .copied()
            .filter(|&bone| bones.weights[bone] > 0.0)
            .max_by(|&a, &b| bones.weights[a].total_cmp(&bones.weights[b]));
        let on_a_neck =
            || skull.iter().copied().find(|&bone| tree.parent(bone).is_some_and(|neck| skull.contains(&neck)));
        heaviest.or_else(on_a_neck).or(skull.first().copied())
    }
}

/// The angle between the back and the legs, if it is that of an animal on all fours.
pub fn stoop(bones: &Bones, parts: &Parts) -> Option<f32> {
    let middle = |pair: [usize; 2]| Some((bones.position(parts[pair[0]]?) + bones.position(parts[pair[1]]?)) / 2.0);
    let degrees = (middle(UPPER_ARM)? - middle(THIGH)?).angle(&(middle(THIGH)? - middle(FOOT)?)).to_degrees();
    (degrees > 65.0).then_some(degrees)
}
