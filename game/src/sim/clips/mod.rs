//! Skeletons and clips as plain data, with all that an outcome depends on: spans, root motion, warping and footfalls.

mod clip;
mod gait;
mod limbs;
mod performance;
mod pose;
mod posture;
mod rig;
mod settings;
mod skeleton;
mod sole;
mod spans;
mod step;
mod stride;
mod warp;

pub use clip::{Clip, LONGEST_CLIP};
pub(crate) use clip::{LazySamples, POSES_PER_SECOND};
pub(crate) use gait::{Gait, Gaits, Heading};
pub use limbs::{Limb, Posed};
pub use performance::Performance;
pub use pose::Pose;
pub use posture::Posture;
pub use rig::{ClipSet, Joint, Rig};
pub use settings::{Animator, BoneNames, ClipNames};
pub(crate) use skeleton::Bone;
pub use skeleton::Skeleton;
pub(crate) use sole::{Print, Sole};
pub use spans::{OpenSpans, Span};
pub(crate) use step::{CLEARANCE, FootStep, STEEPNESS};
pub(crate) use stride::{Guidance, Stride};
pub use warp::{Warp, WarpTarget};
