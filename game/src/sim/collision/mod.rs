//! The level as characters meet it: a table of colliders, exact casts against it, and who is near whom.

mod anchor;
mod blocks;
mod colliders;
mod ladder;
mod loose;
mod moving_platform;
mod names;
mod neighbours;
mod rungs;
pub(crate) mod shapes;
mod solids;
mod still;

pub use anchor::{Anchor, Motion};
pub(crate) use blocks::{Bits, KEEPS_OUT};
pub use blocks::{Blocked, Blocks, KeepOut};
pub use colliders::{CHARACTER_GROUPS, NO_GROUPS, SolidIndex};
pub use ladder::Ladder;
pub(crate) use loose::{LooseBody, Push};
pub(crate) use moving_platform::{BoardingPoint, MovingPlatform};
pub use names::NodeName;
pub use neighbours::Neighbour;
pub(crate) use neighbours::{MOST_NEIGHBOURS, NeighbourGrid};
pub use rungs::Rungs;
pub use solids::Solids;
pub(crate) use solids::{CastLog, Shove};
pub use still::static_triangles;
pub(crate) use still::{Resting, Restless, StillLevel};
