//! The skeleton. It is bound standing straight, arms down, with no bone rotated.

use traceur::math::{Isometry, Vec3};

pub const ROOT: usize = 0;
pub const HIPS: usize = 1;
pub const SPINE: usize = 2;
pub const CHEST: usize = 3;
pub const NECK: usize = 4;
pub const HEAD: usize = 5;
/// The first release had these. Saved skins name bones by their order, so those added since come after them.
pub const RELEASED: usize = TRUNK.len() + 2 * LIMBS;
pub const COUNT: usize = TRUNK.len() + 2 * SIDE.len();
const LIMBS: usize = Part::Toes as usize + 1;

const TRUNK: [(&str, [f32; 3]); 6] = [
    ("root", [0.0, 0.0, 0.0]),
    ("hips", [0.0, 0.98, 0.0]),
    ("spine", [0.0, 1.08, 0.0]),
    ("chest", [0.0, 1.24, 0.0]),
    ("neck", [0.0, 1.50, -0.01]),
    ("head", [0.0, 1.59, 0.0]),
];

/// The left side; the right mirrors it.
const SIDE: [(&str, [f32; 3]); 11] = [
    ("shoulder", [0.04, 1.44, 0.0]),
    ("upper_arm", [0.2, 1.44, 0.0]),
    ("forearm", [0.2, 1.15, 0.0]),
    ("hand", [0.2, 0.89, 0.0]),
    ("fingers", [0.2, 0.795, 0.0]),
    ("thigh", [0.095, 0.93, 0.0]),
    ("shin", [0.095, 0.50, 0.0]),
    ("foot", [0.095, 0.08, 0.0]),
    ("toes", [0.095, 0.025, 0.13]),
    ("fingertips", [0.2, 0.752, 0.0]),
    ("thumb", [0.194, 0.866, 0.024]),
];

/// A bone that each side has.
#[derive(Clone, Copy)]
pub enum Part {
    Shoulder,
    UpperArm,
    Forearm,
    Hand,
    Fingers,
    Thigh,
    Shin,
    Foot,
    Toes,
    Fingertips,
    Thumb,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of X on this side.
    pub fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    pub fn bone(self, part: Part) -> usize {
        self.bone_at(part as usize)
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    fn bone_at(self, part: usize) -> usize {
        match part.checked_sub(LIMBS) {
            None => TRUNK.len() + self as usize * LIMBS + part,
            Some(later) => RELEASED + 2 * later + self as usize,
        }
    }
}

fn sided(bone: usize) -> Option<(Side, usize)> {
    let mut all = Side::BOTH.into_iter().flat_map(|side| (0..SIDE.len()).map(move |part| (side, part)));
    all.find(|&(side, part)| side.bone_at(part) == bone)
}

/// The same bone of the other side.
pub fn opposite(bone: usize) -> usize {
    sided(bone).map_or(bone, |(side, part)| side.other().bone_at(part))
}

pub fn name(bone: usize) -> String {
    match sided(bone) {
        Some((side, part)) => format!("{}_{}", ["left", "right"][side as usize], SIDE[part].0),
        None => TRUNK[bone].0.to_owned(),
    }
}

pub fn parent(bone: usize) -> Option<usize> {
    match sided(bone) {
        Some((_, part)) if part == Part::Shoulder as usize => Some(CHEST),
        Some((_, part)) if part == Part::Thigh as usize => Some(HIPS),
        Some((side, part)) if part == Part::Fingertips as usize => Some(side.bone(Part::Fingers)),
        Some((side, part)) if part == Part::Thumb as usize => Some(side.bone(Part::Hand)),
        _ => bone.checked_sub(1),
    }
}

/// Where a bone is bound.
pub fn bound(bone: usize) -> Vec3 {
    match sided(bone) {
        Some((side, part)) => Vec3::from(SIDE[part].1).component_mul(&Vec3::new(side.sign(), 1.0, 1.0)),
        None => TRUNK[bone].1.into(),
    }
}

/// Where a bone is bound, from its parent.
pub fn offset(bone: usize) -> Vec3 {
    bound(bone) - parent(bone).map(bound).unwrap_or_default()
}

/// Where the right fist holds a sword, in its hand bone's frame. The blade leans toward the knuckles.
pub fn grip() -> Isometry {
    Isometry::new(Vec3::new(0.026, -0.08, 0.0), Vec3::x() * 0.6)
}
