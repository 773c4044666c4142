//! The marks that a designer can put on a collider.

use crate::settings::prelude::*;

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

settings! {
    /// Put on a sensor collider, or on its body, to leave its volume out of every navmesh.
    pub struct KeepOut("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b715") {
        /// Clear this to let enemies walk through it again.
        enabled: bool = true,
    }
}

settings! {
    /// Forbids vaulting this node's colliders and those of everything below it.
    pub struct NoVault("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b70c") {
        /// Clear this to allow vaults for a while without removing the script.
        active: bool = true,
    }
}

settings! {
    /// Put on a collider, or on its body, to make it a ladder. It is climbed on its wide faces.
    pub struct Ladder("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b760") {
        /// Distance between its rungs, in metres. The first is that far above its foot.
        #[reflect(min_value = 0.1, max_value = 0.6, step = 0.01)]
        rung_spacing: f32 = 0.3,
    }
}

settings! {
    /// Put on a collider, or on any node above it, to say what it is made of. Footsteps and shots then sound of that.
    pub struct SurfaceKind("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d6") {
        /// One of the names in a character's Sounds > Surfaces. The prefabs have "wood", "metal" and "earth".
        name: String = "wood".into(),
    }
}

/// What a collider is, and what it is in the way of: a bit for each kind of [`Blocked`], and those below.
pub(crate) type Bits = u16;

/// The bit of a sensor, which is in the way of nothing.
pub(crate) const SENSES: Bits = 1 << 7;
/// The bit of a volume that no navmesh covers.
pub(crate) const KEEPS_OUT: Bits = 1 << 8;
/// The bit that the collider of a dynamic body has as well.
pub(crate) const LOOSE: Bits = 1 << 9;
/// The bit that a ladder has as well.
pub(crate) const LADDER: Bits = 1 << 6;

impl Blocked {
    pub(super) fn bit(self) -> Bits {
        1 << self as u8
    }
}

impl Blocks {
    /// One bit for each kind of [`Blocked`].
    pub(crate) fn bits(script: Option<&Self>) -> Bits {
        let Some(script) = script else { return LADDER - 1 };
        let kinds = [&script.player, &script.enemies, &script.camera, &script.sight, &script.shots];
        kinds.into_iter().enumerate().map(|(index, blocks)| Bits::from(**blocks) << index).sum()
    }
}
