//! What a scene says of the links that it wants.

use crate::{settings::prelude::*, sim::navigation::bake::Size};
use serde::{Deserialize, Serialize};

choices! {
    /// The move that crosses a link.
    #[derive(Serialize, Deserialize)]
    pub enum LinkKind("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b724") {
        /// Over an obstacle.
        Vault,
        /// Over a gap, or onto a low ledge.
        #[default]
        Jump,
        /// Off a ledge.
        Drop,
        /// Up onto a ledge.
        Mantle,
    }
}

settings! {
    /// The kinds of link that an enemy may use.
    pub struct LinkKinds("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b723") {
        /// It vaults obstacles, climbs over them and vaults down from them, as far as it has those moves.
        vault: bool = true,
        /// It jumps over gaps and onto low ledges.
        jump: bool = true,
        /// It steps off ledges.
        drop: bool = true,
        /// It climbs onto ledges and hangs from them, as far as it has those moves. With Jump it leaps for far ones.
        mantle: bool = true,
        /// It slides and crouches under things. This needs Slide or Crouch.
        duck: bool = true,
        /// It climbs ladders. This needs Ladder Climb.
        ladder: bool = true,
        /// It rides lifts and platforms that go to and fro by themselves, and calls a lift that a Trigger would send for it.
        ride: bool = true,
        /// It pushes loose bodies out of a way that they block.
        push: bool = true,
    }
}

impl LinkKinds {
    /// A move that has no switch here is allowed to whoever has it.
    pub(crate) fn allows(&self, action: &str) -> bool {
        match action {
            "vault" | "climb_over" | "vault_down" => *self.vault,
            "jump" => *self.jump,
            "drop" => *self.drop,
            "mantle" | "hang" => *self.mantle,
            "catch" => *self.mantle && *self.jump,
            "slide" | "crouch" => *self.duck,
            "ladder" => *self.ladder,
            "ride" => *self.ride,
            "push" => *self.push,
            _ => true,
        }
    }
}

/// A bake's settings for links, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LinkLimits {
    pub spacing: f32,
    pub max_gap: f32,
    pub max_drop: f32,
}

impl LinkLimits {
    /// How far beyond a border other ground is looked for. Max Gap does not limit a vault.
    pub(super) fn span(&self, size: &Size) -> f32 {
        self.max_gap.max(2.0) + 3.0 * size.radius
    }

    /// How far from a link's start the level can matter to it, counting the walk that it must save.
    pub(crate) fn reach(&self, size: &Size) -> f32 {
        self.span(size) + 1.5 + size.radius
    }
}
