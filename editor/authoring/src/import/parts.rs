//! The parts of a humanoid, in an order in which each comes after those that it hangs from.

use fyrox::core::variable::InheritableVariable;
use traceur::clips::BoneNames;

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
/// Each of these is the left, then the right.
pub const SHOULDER: [usize; 2] = [5, 13];
pub const UPPER_ARM: [usize; 2] = [6, 14];
pub const FOREARM: [usize; 2] = [7, 15];
pub const HAND: [usize; 2] = [8, 16];
pub const THIGH: [usize; 2] = [9, 17];
pub const SHIN: [usize; 2] = [10, 18];
pub const FOOT: [usize; 2] = [11, 19];
pub const TOES: [usize; 2] = [12, 20];
pub const COUNT: usize = 21;

/// The node that plays each part.
pub type Parts = [Option<usize>; COUNT];

/// The three joints of each arm, and then of each leg.
pub fn limbs() -> [[[usize; 3]; 2]; 2] {
    [[UPPER_ARM, FOREARM, HAND], [THIGH, SHIN, FOOT]].map(|limb| [0, 1].map(|side| limb.map(|joint| joint[side])))
}

/// The part that another hangs from.
pub fn parent(part: usize) -> Option<usize> {
    match part {
        _ if SHOULDER.contains(&part) => Some(CHEST),
        _ if THIGH.contains(&part) => Some(HIPS),
        _ => part.checked_sub(1),
    }
}

pub fn is_optional(part: usize) -> bool {
    [[SPINE, NECK], SHOULDER, TOES].as_flattened().contains(&part)
}

/// The part's name, which is that of its setting and of the mannequin's bone.
pub fn name(part: usize) -> String {
    (**settings(&mut BoneNames::default())[part]).clone()
}

#[rustfmt::skip]
pub fn settings(names: &mut BoneNames) -> [&mut InheritableVariable<String>; COUNT] {
    [
        &mut names.hips, &mut names.spine, &mut names.chest, &mut names.neck, &mut names.head,
        &mut names.left_shoulder, &mut names.left_upper_arm, &mut names.left_forearm, &mut names.left_hand,
        &mut names.left_thigh, &mut names.left_shin, &mut names.left_foot, &mut names.left_toes,
        &mut names.right_shoulder, &mut names.right_upper_arm, &mut names.right_forearm, &mut names.right_hand,
        &mut names.right_thigh, &mut names.right_shin, &mut names.right_foot, &mut names.right_toes,
    ]
}
