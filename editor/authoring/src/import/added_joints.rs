//! Gives a limb of one or two bones the three joints that moves and IK need.

use super::{
    bones::Bones,
    names,
    parts::{self, HAND, Parts},
    tree::Tree,
};
use traceur::math::Vec3;

/// The end of the name of a node that the model's file does not have.
pub const ADDED: &str = " (added)";
/// A wrist or an ankle is this far along the skin of the last bone, or along the way to the fingers.
const END_SHARE: f32 = 0.87;

/// What was added.
#[derive(Default)]
pub struct AddedJoints {
    /// Each limb of one bone: that bone, and the parts of the limb, which are now played by added joints.
    pub stiff_limbs: Vec<(usize, [usize; 3])>,
    /// Nodes, each with the added hand or foot that it is to hang from.
    adopted: Vec<(usize, usize)>,
}

impl AddedJoints {
    /// A limb that has no skin and no other bone to be measured by stays as it is.
    pub fn to(bones: &mut Bones, parts: &mut Parts) -> Self {
        let mut added = Self::default();
        for limb in parts::limbs().into_iter().flatten() {
            let name = |joint: usize| format!("{}{ADDED}", parts::name(limb[joint]));
            match limb.map(|part| parts[part]) {
                [Some(upper), Some(middle), None] => {
                    let digits = if HAND.contains(&limb[2]) { digits_on(bones, middle) } else { Vec::new() };
                    let reach = match digits.len() {
                        0 => reach_of_lower_bone(bones, upper, middle),
                        count => {
                            digits.iter().map(|&digit| bones.position(digit)).sum::<Vec3>() / count as f32
                                - bones.position(middle)
                        }
                    };
                    let end = bones.add(name(2), middle, bones.position(middle) + reach * END_SHARE);
                    let held = held_by(bones, middle, end).into_iter().filter(|_| HAND.contains(&limb[2]));
                    added.adopted.extend(digits.into_iter().chain(held).map(|node| (node, end)));
                    parts[limb[2]] = Some(end);
                }
                [Some(bone), None, end] => {
                    let to_end = end.map(|end| (bones.position(end) - bones.position(bone)) / END_SHARE);
                    let Some(reach) = to_end.or_else(|| reach_of_skin(bones, bone)) else { continue };
                    let mut parent = bone;
                    for (joint, share) in [0.0, END_SHARE / 2.0, END_SHARE].into_iter().enumerate() {
                        parent = bones.add(name(joint), parent, bones.position(bone) + reach * share);
                        parts[limb[joint]] = Some(parent);
                    }
                    let held = held_by(bones, bone, parent).into_iter().filter(|_| HAND.contains(&limb[2]));
                    added.adopted.extend(held.chain(end).map(|node| (node, parent)));
                    added.stiff_limbs.push((bone, limb));
                }
                _ => {}
            }
        }
        added
    }

    /// In the file's tree the added joints follow the bones, so that the model's own clips move them. In the character's a
    /// stiff limb hangs from its added knee or elbow, so that its end goes wherever IK puts the foot or the hand.
    pub fn rehang(&self, tree: &mut Tree, parts: &Parts) {
        for &(bone, [upper, middle, _]) in &self.stiff_limbs {
            let (Some(upper), Some(middle)) = (parts[upper], parts[middle]) else { continue };
            (tree.0[upper], tree.0[bone]) = (tree.0[bone], Some(middle));
        }
        self.adopted.iter().for_each(|&(node, hand)| tree.0[node] = Some(hand));
    }
}

/// The fingers that hang straight from a forearm, if it has no hand bone.
pub fn digits_on(bones: &Bones, forearm: usize) -> Vec<usize> {
    let is_chain = |&bone: &usize| bones.bones_below(bone).next().is_some();
    let is_hand = |bone: usize| names::recognise(&bones.names[bone]).is_some_and(|part| HAND.contains(&part));
    let named = Vec::from_iter(bones.bones_below(forearm).filter(|&bone| names::is_digit(&bones.names[bone])));
    let chains = Vec::from_iter(bones.bones_below(forearm).filter(is_chain));
    match () {
        () if bones.bones_below(forearm).any(is_hand) => Vec::new(),
        () if named.len() >= 2 => named,
        () if chains.len() >= 3 => chains,
        () => Vec::new(),
    }
}

/// The rigid meshes on a bone that are nearer its end than its start. In a figure with no skin they are the limb itself.
fn held_by(bones: &Bones, bone: usize, end: usize) -> Vec<usize> {
    let is_held = |&node: &usize| !bones.is_bone[node] && bones.distance(node, end) < bones.distance(node, bone);
    bones.tree.children(bone).filter(is_held).collect()
}

/// By its skin, or else as long as the bone above it and on along the same axis.
fn reach_of_lower_bone(bones: &Bones, upper: usize, lower: usize) -> Vec3 {
    let above = bones.position(lower) - bones.position(upper);
    let along_own_axis =
        || (bones.world[lower] * bones.world[upper].try_inverse().unwrap_or_default()).transform_vector(&above);
    let by_skin = reach_of_skin(bones, lower).filter(|reach| reach.norm() > 0.3 * above.norm());
    by_skin.or_else(|| Some(along_own_axis()).filter(|axis| axis.angle(&above) < 2.0)).unwrap_or(above)
}

/// From a bone's start through the middle of its skin, to as far as that goes.
fn reach_of_skin(bones: &Bones, bone: usize) -> Option<Vec3> {
    let is_rigid = bones.weights.iter().all(|&weight| weight == 0.0);
    let points = bones
        .skin
        .points(&bones.world)
        .filter(|point| point.node == bone || is_rigid && bones.tree.is_within(point.node, bone));
    let points = Vec::from_iter(points.map(|point| point.position - bones.position(bone)));
    let (low, high) = points.iter().map(|&point| (point, point)).reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))?;
    let direction = (low + high).try_normalize(0.1 * (high - low).norm())?;
    Some(direction * points.iter().map(|point| point.dot(&direction)).fold(0.0, f32::max))
}
