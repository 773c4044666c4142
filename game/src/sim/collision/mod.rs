//! The level as characters meet it: a table of colliders, exact casts against it, and who is near whom.

mod anchor;
mod areas;
mod collider;
mod colliders;
mod loose;
mod marks;
mod moving_platform;
mod names;
mod neighbours;
mod rungs;
pub(crate) mod shapes;
mod solids;
mod still;
#[cfg(test)]
pub(crate) mod testing;

pub use anchor::{Anchor, Motion};
pub use areas::NavArea;
pub(crate) use areas::{AreaTerms, PlacedArea};
pub(crate) use collider::{ColliderData, ColliderTraits, Dynamics};
pub(crate) use colliders::{ColliderEdit, Colliders};
pub(crate) use loose::{LooseBody, Push};
pub(crate) use marks::{Bits, KEEPS_OUT, LADDER, LOOSE, SENSES};
pub use marks::{Blocked, Blocks, KeepOut, Ladder, NoVault, SurfaceKind};
pub(crate) use moving_platform::{BoardingPoint, MovingPlatform, RIM_MARGIN};
pub use names::NodeName;
pub use neighbours::Neighbour;
pub(crate) use neighbours::{MOST_NEIGHBOURS, NeighbourGrid, Neighbours};
pub use rungs::Rungs;
pub(crate) use solids::CastLog;
pub use solids::Solids;
pub use still::static_triangles;
pub(crate) use still::{Resting, Restless, StillLevel};
#[cfg(test)]
pub(crate) use testing::Boxes;
