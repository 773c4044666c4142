//! Poses a skeleton from the clips in an Animation Player.
//!
//! The engine's own playback is left off: its root motion cannot look ahead, its signals are
//! lossy, and it offers no place for IK between the clip and the bones.

mod blend;
mod carriage;
mod clip;
mod footing;
mod gait;
mod imported;
mod inertia;
mod library;
mod limbs;
mod performance;
mod placement;
mod pose;
mod poser;
mod posture;
mod rig;
mod settings;
mod skeleton;
mod sole;
mod spans;
mod step;
mod stride;
mod warp;

pub use clip::{Clip, ClipCache, LONGEST_CLIP};
pub use imported::ImportedClips;
pub use library::ClipLibrary;
pub use limbs::{Limb, Posed};
pub use performance::Performance;
pub use pose::Pose;
pub(crate) use poser::Poser;
pub use posture::Posture;
pub use rig::{Joint, Rig};
pub use settings::{Animator, BoneNames, ClipNames};
pub use skeleton::Skeleton;
pub use spans::{OpenSpans, Span, from_signals as spans_of_signals};
pub(crate) use stride::{Guidance, Stride};
pub use warp::{Warp, WarpTarget};
