//! Drives the real editor, without a window, through its widgets and messages.

mod building;
mod characters;
mod driver;
mod editing;
mod enemies;
mod probing;
mod rewinding;
