//! The moves that keep low: a crouch, a slide and a roll.

mod crouch;
mod ducking;
mod duct;
mod roll;
pub(crate) mod slide;

pub use crouch::Crouch;
pub(crate) use ducking::{DUCKING, in_time, short_of_walls};
pub(crate) use duct::{Duct, LONGEST};
pub use roll::Roll;
