//! Script messages to and from characters.

use super::{Blow, Damage, EnemyState, HitZone, Order};
use crate::{
    math::Vec3,
    settings::prelude::*,
    sim::{
        Id, Signal,
        collision::{NodeName, shapes::Hit},
    },
};
use fyrox::script::ScriptMessagePayload;
use serde::{Deserialize, Serialize};

/// Sent to every script that subscribes to it when something happens to a character.
#[derive(Clone, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character's node.
    pub character: Id,
    /// What happened.
    pub event: Event,
}

/// Something that happened to a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A press did not lead to a vault.
    VaultRefused {
        /// A word to match on, such as `too_high`.
        reason: &'static str,
        /// The reason as a sentence, with the node, the measurement and the limit.
        message: String,
    },
    /// A clip entered the notify span of this name.
    SpanBegan(String),
    /// A clip left a notify span, or was cut short in it. Every begin has exactly one end.
    SpanEnded(String),
    /// It lost health.
    Damaged(Damage),
    /// Its health reached 0.
    Died,
    /// An enemy changed to this state.
    StateEntered(EnemyState),
    /// Its sword appeared in its hand.
    WeaponSummoned,
    /// It used the weapon that it holds.
    Fired,
    /// Its blow or shot hit someone, who also gets [`Event::Damaged`].
    Hit {
        /// The victim's node.
        target: Id,
        /// Points of health.
        damage: u32,
        /// The part of the body.
        zone: HitZone,
    },
    /// Its shot hit the level.
    HitLevel(Hit),
    /// It began the action of this name.
    ActionStarted(&'static str, ActionDetails),
    /// The action of this name is over. Every start has exactly one end.
    ActionEnded(&'static str, Outcome),
    /// The move of this name did not start. A vault has [`Event::VaultRefused`] instead.
    ActionRefused(&'static str, Refused),
    /// It gained this many points of health.
    Healed(u32),
    /// It was dead, and has health again.
    Revived,
    /// It was put somewhere else.
    Teleported,
    /// It was sent an [`Alert`] about this node.
    Alerted(Id),
    /// It was given an order.
    Ordered(Order),
    /// It got to the point that it was sent to.
    Arrived,
    /// It has gone as near as it can to the point that it was sent to, and is not there. Or something holds its way, wherever
    /// it is going, and it has found no other.
    CannotArrive,
    /// It came into this sensor collider.
    Entered(Id),
    /// It left this sensor collider, or one of the two is gone. Every entry has exactly one.
    Left(Id),
    /// This foot came down. It does not depend on whether the character is seen or posed.
    Footstep(Foot),
    /// This moving collider has left it no room, and it is on its way out by the nearest way.
    Squeezed(Id),
    /// A blow or a shot met it. [`Event::Damaged`] follows.
    Struck(Blow),
    /// It came down from a jump or a fall, at this many metres a second.
    Landed(f32),
    /// It made a noise that its opponents hear within this many metres.
    MadeNoise(f32),
    /// It told its team of something. A controller announces this to have it passed on.
    CalledOut {
        /// What it told.
        clue: Clue,
        /// How far the call carries, in metres.
        radius: f32,
    },
    /// It heard an opponent's noise, or a call from its team.
    Heard(Clue),
    /// A hand took the next rung of a ladder, or the next hold along a ledge.
    Handhold,
    /// It blocked a blow or a shot. What gets through follows as [`Event::Damaged`].
    Blocked(Contact),
    /// It parried a blow or a shot, which then does nothing to it.
    Parried(Contact),
    /// A heavy blow broke its block.
    BlockBroken(Contact),
    /// Its shot or its projectile got as far as this point.
    ShotEnded(Vec3),
    /// Its attack or its projectile struck all of an area.
    Blast {
        /// The middle of the area.
        center: Vec3,
        /// In metres.
        radius: f32,
    },
    /// It began to reload.
    Reloading,
    /// An enemy began this phase. The one that it starts in is 1.
    PhaseBegan(u32),
    /// It sent a signal, which pieces get at the end of the step. A move or a controller announces this to send one.
    Sent(Signal),
}

/// Where an attack met a defender.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The attacker's node, or none.
    pub source: Id,
    /// The place, in the world.
    pub point: Vec3,
}

impl Contact {
    /// That of an attack by `source`.
    pub fn new(source: Id, point: Vec3) -> Self {
        Self { source, point }
    }
}

/// What there is to know of an action as it starts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ActionDetails {
    /// Only its name.
    None,
    /// It is a `vault`, a `mantle`, a `climb_over` or a `vault_down`.
    Vault {
        /// Over the obstacle or onto it.
        kind: VaultKind,
        /// Where it goes.
        targets: VaultTargets,
    },
    /// It is an `attack`.
    Attack(AttackStart),
}

/// Where somebody has been heard or seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clue {
    /// Whom it is about.
    pub node: Id,
    /// Where its feet were.
    pub place: Vec3,
    /// Whether it comes from a call, and not at first hand.
    pub is_hearsay: bool,
}

impl Clue {
    /// One at first hand.
    pub fn new(node: Id, place: Vec3) -> Self {
        Self { node, place, is_hearsay: false }
    }
}

/// One of a character's two feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum_macros::VariantNames)]
#[serde(rename_all = "snake_case")]
pub enum Foot {
    /// Its own left.
    Left,
    /// Its own right.
    #[default]
    Right,
}

/// How an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum_macros::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It ran its course.
    Completed,
    /// Something cut it short.
    Interrupted,
}

/// Why a move did not start.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Refused {
    /// A word to match on.
    pub reason: &'static str,
    /// The reason as a sentence.
    pub message: String,
    /// The node that is to blame, if one is.
    #[serde(skip)]
    pub node: Option<NodeName>,
}

impl Refused {
    /// A word to match on, and a sentence for people.
    pub fn new(reason: &'static str, message: impl ToString) -> Self {
        Self { reason, message: message.to_string(), node: None }
    }

    /// The same, in a sentence that starts with a node's name and goes on with `rest`.
    pub fn by(node: NodeName, reason: &'static str, rest: impl std::fmt::Display) -> Self {
        Self { reason, message: format!("{node} {rest}"), node: Some(node) }
    }

    /// For a move that game code has vetoed.
    pub fn forbidden(name: &str, cause: &str) -> Self {
        Self::new("forbidden", format!("The move {name} is forbidden by {cause}"))
    }
}

/// An attack that has begun.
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

/// One of the lists of attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum_macros::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum AttackSet {
    /// With the sword, within close range.
    SwordClose,
    /// With the sword, lunging from beyond close range.
    SwordFar,
    /// Without the sword.
    Fist,
    /// One of Melee's Other Attacks.
    Other,
    /// One of the blade that it holds.
    Blade,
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

/// Send this to an enemy's node to set it on a target, seen or not.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Serialize, Deserialize)]
pub struct Alert {
    /// The node to pursue. It needs no tag.
    pub target: Id,
}
