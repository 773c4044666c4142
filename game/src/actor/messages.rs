//! Script messages to and from characters.

use super::EnemyState;
use crate::text::one_line;
use crate::{math::Vec3, settings::prelude::*};
use fyrox::{
    core::pool::{ErasedHandle, Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessagePayload,
};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Sent to every script that subscribes to it when something happens to a character.
#[derive(Clone, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character's node.
    pub character: Handle<Node>,
    /// What happened.
    pub event: Event,
}

/// Something that happened to a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A vault took control.
    VaultStarted {
        /// Over the obstacle or onto it.
        kind: VaultKind,
        /// Where it goes.
        targets: VaultTargets,
    },
    /// A press did not lead to a vault.
    VaultRefused {
        /// A word to match on, such as `too_high`.
        reason: &'static str,
        /// The reason as a sentence, with the node, the measurement and the limit.
        message: String,
    },
    /// A vault gave control back. Every start has exactly one end.
    VaultEnded(VaultOutcome),
    /// A clip entered the notify span of this name.
    SpanBegan(String),
    /// A clip left a notify span, or was cut short in it. Every begin has exactly one end.
    SpanEnded(String),
    /// It jumped.
    JumpStarted,
    /// It came down from a jump.
    JumpLanded,
    /// It lost health.
    Damaged(Damage),
    /// Its health reached 0.
    Died,
    /// An enemy changed to this state.
    StateEntered(EnemyState),
    /// Its sword appeared in its hand.
    WeaponSummoned,
    /// It began an attack.
    AttackStarted(AttackStart),
    /// Its attack is over. Every start has exactly one end.
    AttackEnded,
    /// It used the weapon that it holds.
    Fired,
    /// Its blow or shot hit someone, who also gets [`Event::Damaged`].
    Hit {
        /// The victim's node.
        target: Handle<Node>,
        /// Points of health.
        damage: u32,
    },
}

/// The attack that an enemy chose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AttackStart {
    /// Its name.
    pub attack: String,
    /// The list that it was drawn from.
    pub set: AttackSet,
    /// The damage of each hit window.
    pub damages: Vec<u32>,
    /// Seconds until it can be used again.
    pub cooldown: f32,
    /// Seconds after its end in which no attack starts.
    pub rest: f32,
}

/// One of an enemy's lists of attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AttackSet {
    /// With the sword, within close range.
    SwordClose,
    /// With the sword, lunging from beyond close range.
    SwordFar,
    /// Without the sword.
    Fist,
}

choices! {
    /// The kind of move at an obstacle.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum VaultKind("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b711") {
        /// Over it and down the other side.
        #[default]
        Vault,
        /// Up onto its top.
        Mantle,
    }
}

/// How a vault ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VaultOutcome {
    /// It reached its landing.
    Landed,
    /// Something cut it short.
    Interrupted,
}

/// The three warp targets of a vault, as points on the surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VaultTargets {
    /// The near edge of the top.
    #[serde(rename = "VaultStart")]
    pub start: Vec3,
    /// The far edge of the top, or in a mantle a point just past the near one.
    #[serde(rename = "Vaulting")]
    pub over: Vec3,
    /// The landing.
    #[serde(rename = "VaultLand")]
    pub land: Vec3,
}

/// Send this to a character's node to hurt it.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct Damage {
    /// Points of health.
    pub amount: u32,
    /// The node that dealt it, or none.
    pub source: Handle<Node>,
}

impl Damage {
    /// Damage from `source`, which may be `Handle::NONE`.
    pub fn new(amount: u32, source: Handle<Node>) -> Self {
        Self { amount, source }
    }
}

/// Send this to an enemy's node to set it on a target, seen or not.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
pub struct Alert {
    /// The node to pursue. It needs no tag.
    pub target: Handle<Node>,
}

/// A node as a message names it. Its handle is the same in the editor and in Play, whereas its
/// instance id is shared with every other instance of its prefab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeName {
    /// The name in the World Viewer.
    pub name: String,
    /// The node.
    pub handle: ErasedHandle,
}

impl NodeName {
    /// Names a node.
    pub fn of(node: &Node) -> Self {
        Self { name: node.name_owned(), handle: node.handle().into() }
    }

    /// The node, if a scene still has it under this name.
    pub fn find(&self, graph: &Graph) -> Option<Handle<Node>> {
        Some(self.handle.into()).filter(|&handle| graph.try_get_node(handle).is_ok_and(|node| node.name() == self.name))
    }

    /// Names the body of a collider, which is what a designer calls the obstacle.
    pub fn of_body(graph: &Graph, collider: Handle<Node>) -> Self {
        let body = graph.try_get_node(collider).and_then(|collider| graph.try_get_node(collider.parent()));
        body.map(Self::of).unwrap_or_default()
    }
}

impl fmt::Display for NodeName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&one_line(if self.name.is_empty() { "An unnamed body" } else { &self.name }))
    }
}
