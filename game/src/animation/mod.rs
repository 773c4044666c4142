//! Poses a skeleton from the clips in an Animation Player.
//!
//! The engine's own playback is left off: its root motion cannot look ahead, its signals are
//! lossy, and it offers no place for IK between the clip and the bones.

mod clip;
mod footing;
mod limbs;
mod locomotion;
mod pose;
mod rig;
mod settings;
mod skeleton;
mod spans;
mod warp;

pub use clip::{Clip, ClipCache};
pub use limbs::{Limb, Posed};
pub use locomotion::{Performance, Poser};
pub use pose::Pose;
pub use rig::{Joint, Rig};
pub use settings::{Animator, BoneNames, ClipNames};
pub use skeleton::Skeleton;
pub use spans::{OpenSpans, Span, from_signals as spans_of_signals};
pub use warp::{Warp, WarpTarget};
