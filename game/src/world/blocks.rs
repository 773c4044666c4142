//! What a collider is in the way of.

use crate::settings::prelude::*;
use fyrox::script::ScriptTrait;

settings! {
    /// Put on a collider, or on its body, to choose what it stops. Without one it stops everything.
    pub struct Blocks("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b714") {
        /// It stops characters that have a Player script.
        player: bool = true,
        /// It stops all other characters, and is in their navmesh.
        enemies: bool = true,
        /// The camera stays out of it.
        camera: bool = true,
        /// Nobody sees through it.
        sight: bool = true,
        /// It stops shots.
        shots: bool = true,
    }
}

impl ScriptTrait for Blocks {}

/// Something that a collider can be in the way of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocked {
    /// A character that has a Player script.
    Player,
    /// Any other character.
    Enemies,
    /// The player's camera.
    Camera,
    /// A line of sight.
    Sight,
    /// A shot.
    Shots,
}

/// The bit of a sensor, which is in the way of nothing.
pub(super) const SENSES: u8 = 1 << 7;
/// The bit that a ladder has as well.
pub(super) const LADDER: u8 = 1 << 6;

impl Blocked {
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Blocks {
    /// One bit for each kind of [`Blocked`].
    pub(super) fn bits(script: Option<&Self>) -> u8 {
        let Some(script) = script else { return !(SENSES | LADDER) };
        let kinds = [&script.player, &script.enemies, &script.camera, &script.sight, &script.shots];
        kinds.into_iter().enumerate().map(|(index, blocks)| u8::from(**blocks) << index).sum()
    }
}
