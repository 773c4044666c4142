//! What game code and pieces ask of a character.

use super::{Alert, Blow, ClipPlay, Damage, Intent, Look, Order, Press};
use crate::{
    data::Packed,
    math::Vec3,
    sim::{Id, character::LayerPlay},
};
use serde::{Deserialize, Serialize};

/// Something that is asked of a character. [`Character`](crate::Character) has a function for most, which says more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Keep doing this.
    Intend(Intent),
    /// Look this way, if it is a player.
    Look(Look),
    /// Press a button.
    Press(Press),
    /// Put its feet at a position, at rest.
    Teleport(Vec3),
    /// Turn at once to a yaw.
    Face(f32),
    /// Take this velocity over the ground.
    Push(Vec3),
    /// Add this to its velocity.
    AddVelocity(Vec3),
    /// Lose health.
    Damage(Damage),
    /// Gain this much health.
    Heal(u32),
    /// Have this much health.
    SetHealth(u32),
    /// Pursue a target.
    Alert(Alert),
    /// Obey an order.
    Order(Order),
    /// Play a clip.
    Play(ClipPlay),
    /// The name of a move, and its state or why that could not be written.
    #[doc(hidden)]
    MoveState(String, Result<Packed, String>),
    /// End the action under way.
    Interrupt,
    /// Leave the game.
    Despawn,
    /// React to a blow.
    Strike(Blow),
    /// Be heard within this many metres.
    MakeNoise(f32),
    /// Play a clip over whatever else it does.
    PlayLayer(LayerPlay),
    /// Fade out the layer that plays this clip.
    StopLayer(String),
    /// Be hit by a blow that does damage.
    Hit(Blow, Damage),
    /// Gain this many spare rounds for each weapon, as far as it can carry them.
    Resupply(u32),
}

impl Request {
    /// The node that it names, if any.
    pub(crate) fn subject(&self) -> Option<Id> {
        match *self {
            Self::Order(Order::Follow(node) | Order::Attack(node)) | Self::Alert(Alert { target: node }) => Some(node),
            Self::Damage(Damage { source, .. }) | Self::Hit(_, Damage { source, .. }) => Some(source),
            _ => None,
        }
    }
}
