use crate::math::{Isometry, mix_frames};
use serde::{Deserialize, Serialize};

/// Each bone's frame in its parent's, in the skeleton's order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose(pub Vec<Isometry>);

impl Pose {
    /// Moves `share` of the way to another pose of the same skeleton.
    pub fn blend(&mut self, other: &[Isometry], share: f32) {
        if share <= 0.0 {
            return;
        }
        for (bone, other) in self.0.iter_mut().zip(other) {
            *bone = mix_frames(bone, other, share);
        }
    }

    /// Becomes a copy of another pose, without allocating.
    pub fn set(&mut self, other: &[Isometry]) {
        self.0.clear();
        self.0.extend_from_slice(other);
    }
}
