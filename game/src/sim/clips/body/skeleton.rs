//! The bones of a model, as plain data.

use super::Pose;
use crate::{
    math::{Isometry, Quat, Vec3},
    sim::Id,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bone {
    pub node: Id,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// Metres in one unit of its local position. It is negative below a mirrored bone.
    pub scale: f32,
}

/// A model's bones, each before its children. Bone 0 is the root.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skeleton {
    pub(crate) bones: Vec<Bone>,
    /// The root's parent as seen from the body.
    pub(crate) mount: Isometry,
    /// The pose that the scene holds.
    pub rest: Pose,
}

impl Skeleton {
    /// Whether one bone hangs, however far down, from another.
    pub fn is_below(&self, bone: usize, above: usize) -> bool {
        (above + 1..self.bones[above].end).contains(&bone)
    }

    /// The bone that another hangs from.
    pub fn parent(&self, bone: usize) -> Option<usize> {
        self.bones[bone].parent
    }

    /// Metres in one unit of a bone's local position.
    pub fn unit(&self, bone: usize) -> f32 {
        self.bones[bone].scale.abs()
    }

    /// A bone's node, which is none unless the character keeps its bone nodes.
    pub fn node(&self, bone: usize) -> Id {
        self.bones[bone].node
    }

    /// A node's bone.
    pub fn index_of(&self, node: Id) -> Option<usize> {
        self.bones.iter().position(|bone| bone.node == node)
    }

    /// Each bone's node, with the local position and rotation that a pose gives it.
    pub fn transforms(&self, pose: &Pose) -> impl Iterator<Item = (Id, Vec3, Quat)> {
        self.bones
            .iter()
            .zip(&pose.0)
            .map(|(bone, frame)| (bone.node, frame.translation.vector / bone.scale, frame.rotation))
    }
}
