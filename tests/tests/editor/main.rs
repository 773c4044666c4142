//! Drives the real editor, without a window, through its widgets and messages.

mod characters;
mod driver;
mod editing;
mod enemies;
mod probing;
