//! What Traceur's panel and command share. It has no user interface, and is no part of the
//! public interface.

pub mod baking;
pub mod check;
pub mod coverage;
pub mod explore;
pub mod export;
pub mod import;
pub mod kinds;
pub mod measure;
pub mod problems;
pub mod project;
pub mod proposal;
pub mod rewind;
pub mod scenario;
pub mod stage;
pub mod tracks;
pub mod wiring;
