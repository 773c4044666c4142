//! Skeletons and clips as plain data, with all that an outcome depends on: spans, root motion, warping and footfalls.

mod body;
mod clip;
mod feet;
mod layer;
mod performance;
mod posture;
mod settings;
mod warp;
mod zones;

pub use super::character::{LayerBlend, LayerPlay, OpenSpans, Span};
pub(crate) use body::{Anatomy, Bone, Prop, Segment, square};
pub use body::{ClipSet, Held, Joint, Limb, Pose, Posed, Rig, Skeleton};
pub use clip::{Clip, LONGEST_CLIP};
pub(crate) use clip::{LazySamples, POSES_PER_SECOND};
pub(crate) use feet::{
    CLEARANCE, FootStep, Gait, Gaits, Guidance, Heading, Print, STEEPNESS, Sole, Stride, Transitions,
};
pub use layer::AnimationLayer;
pub use performance::Performance;
pub use posture::Posture;
pub use settings::{Animator, BoneNames, ClipNames};
pub use warp::{Warp, WarpTarget};
