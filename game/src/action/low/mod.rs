//! The moves that keep low: a crouch, a slide and a roll.

mod crouch;
mod ducking;
mod duct;
mod roll;
mod slide;

pub use crouch::Crouch;
pub use roll::Roll;
pub use slide::Slide;
