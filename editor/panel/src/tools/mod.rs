//! What the mouse does in the view while the Place tab has hold of it.

mod aim;
mod hand;
mod patrol;
mod pick;
mod stamp;
mod tool;
mod wire;

pub use aim::{PlayFrom, Travel};
pub use hand::Hand;
pub use patrol::{Patrol, sketch_patrol};
pub use pick::Picker;
pub use stamp::Stamp;
pub use wire::Wirer;
