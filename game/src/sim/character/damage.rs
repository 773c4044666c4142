//! Damage, and the blow that comes with it.

use crate::{
    math::{Vec3, flat_direction},
    sim::Id,
};
use fyrox::script::ScriptMessagePayload;
use serde::{Deserialize, Serialize};

/// Send this to a character's node to hurt it.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// Points of health.
    pub amount: u32,
    /// The node that dealt it, or none.
    pub source: Id,
    /// How it was dealt.
    #[serde(default)]
    pub kind: DamageKind,
    /// The part of the body that took it.
    #[serde(default)]
    pub zone: HitZone,
}

/// How damage was dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum_macros::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum DamageKind {
    /// By game code that did not say.
    #[default]
    Other,
    /// By a blade, a fist or a foot.
    Melee,
    /// By a shot or a projectile.
    Shot,
    /// By an attack on an area.
    Blast,
    /// By a fall.
    Fall,
    /// By a Hazard.
    Hazard,
    /// By something that left it no room.
    Crush,
    /// By a blow from behind, on one who was unaware.
    Takedown,
}

/// A part of the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum_macros::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum HitZone {
    /// The trunk, or the body as a whole.
    #[default]
    Body,
    /// The head.
    Head,
    /// An arm or a leg.
    Limb,
}

impl Damage {
    /// An amount that kills whatever the health is, and that no roll evades.
    pub const FATAL: u32 = u32::MAX;

    /// Damage from `source`, which may be `Id::NONE`.
    pub fn new(amount: u32, source: Id) -> Self {
        Self { amount, source, kind: DamageKind::Other, zone: HitZone::Body }
    }

    /// The same of another kind.
    pub fn of_kind(self, kind: DamageKind) -> Self {
        Self { kind, ..self }
    }
}

/// Where and how hard a character is hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blow {
    /// Where it meets the body.
    pub point: Vec3,
    /// The level direction in which it drives the victim, or zero.
    pub direction: Vec3,
    /// It staggers a victim whose poise is no more than this.
    pub force: f32,
    /// For how many seconds a victim that it staggers is first held still.
    pub hit_stop: f32,
    /// It staggers whatever the poise, and however lately the victim has staggered.
    #[serde(default)]
    pub ignores_poise: bool,
}

impl Blow {
    /// A blow at a point, along any vector.
    pub fn new(point: Vec3, along: Vec3, force: f32) -> Self {
        Self { point, direction: flat_direction(along).unwrap_or_default(), force, hit_stop: 0.0, ignores_poise: false }
    }
}

/// Damage on its way to a character. The attacker's moves may change it, then the victim's, and then the victim's controller.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The victim's node.
    pub victim: Id,
    /// What it is about to lose.
    pub damage: Damage,
    /// What it is about to react to, if anything.
    pub blow: Option<Blow>,
    /// A blow that the attacker gets in return.
    pub rebound: Option<Blow>,
}

impl Impact {
    /// One with no rebound.
    pub fn new(victim: Id, damage: Damage, blow: Option<Blow>) -> Self {
        Self { victim, damage, blow, rebound: None }
    }

    /// Multiplies its damage, to the nearest point.
    pub fn scale(&mut self, factor: f32) {
        self.damage.amount = (f64::from(self.damage.amount) * f64::from(factor)).round() as u32;
    }

    /// Leaves the victim untouched.
    pub fn cancel(&mut self) {
        (self.damage.amount, self.blow) = (0, None);
    }

    /// Whether it would do nothing to the victim.
    pub fn is_cancelled(&self) -> bool {
        self.damage.amount == 0 && self.blow.is_none()
    }
}
