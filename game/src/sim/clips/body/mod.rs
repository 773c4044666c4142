//! A skeleton, its parts, and what it holds.

mod anatomy;
mod held;
mod limbs;
mod pose;
mod rig;
mod skeleton;
mod upper_body;

pub(crate) use anatomy::{Anatomy, Segment, square};
pub use held::Held;
pub(crate) use held::Prop;
pub use limbs::{Limb, Posed};
pub use pose::Pose;
pub use rig::{ClipSet, Joint, Rig};
pub(crate) use skeleton::Bone;
pub use skeleton::Skeleton;
