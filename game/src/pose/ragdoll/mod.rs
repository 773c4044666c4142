//! A limp body. It is only looks: it feels the level, and nothing feels it.

mod dynamics;
mod parts;
mod state;

pub(super) use state::{Muscles, Ragdoll};
