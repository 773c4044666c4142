//! How a character takes a heavy blow or a long fall.

mod knock_down;
mod reeling;
mod settings;
mod start;

pub use knock_down::KNOCK_DOWN;
pub use settings::Stagger;
