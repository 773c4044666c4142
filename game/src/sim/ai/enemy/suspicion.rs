//! How sure an enemy is that there is an intruder.

use super::{Enemy, senses::sees};
use crate::{
    math::Vec3,
    sim::{
        Id,
        character::{Pawn, Target},
        moves::framework::World,
    },
};
use serde::{Deserialize, Serialize};

/// From this level it stops and turns, and from this one it goes to look. At 1 it is sure.
const DOUBTFUL: f32 = 0.1;
const CURIOUS: f32 = 0.5;
/// However near someone is, noticing takes this share of the time.
const QUICKEST: f32 = 0.12;
/// A level of 1 would fade in this many seconds.
const FADING: f32 = 4.0;

/// What has made it suspicious.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Hunch {
    #[default]
    Glimpse,
    Noise,
    Corpse,
    LostTarget,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Suspicion {
    pub level: f32,
    pub hunch: Hunch,
    /// Whom it is about, and where that was.
    pub about: Id,
    pub place: Vec3,
    /// Seconds since anything last fed it.
    pub quiet_for: f32,
    /// What the level gains in a second, from what it saw at its last glance.
    rate: f32,
    /// The dead that it has seen.
    mourned: Vec<Id>,
}

impl Suspicion {
    /// Whether it has had enough to go and look. That does not fade.
    pub fn is_curious(&self) -> bool {
        self.level >= CURIOUS
    }

    /// Whether something is feeding it now.
    pub fn is_roused(&self) -> bool {
        self.level >= DOUBTFUL && self.quiet_for == 0.0
    }

    pub fn pass_time(&mut self, dt: f32) {
        let floor = if self.is_curious() { CURIOUS } else { 0.0 };
        self.level = (self.level + if self.rate > 0.0 { self.rate } else { -1.0 / FADING } * dt).clamp(floor, 1.0);
        self.quiet_for = if self.rate > 0.0 { 0.0 } else { self.quiet_for + dt };
    }

    /// Takes note of a glance, and returns whom it saw if it is sure of that one.
    pub fn weigh(&mut self, settings: &Enemy, pawn: &Pawn, seen: Option<Target>) -> Option<Target> {
        self.rate = 0.0;
        let target = seen?;
        let remoteness = ((target.feet - pawn.body.position).norm() / *settings.sight_radius).max(QUICKEST);
        let posture = if target.is_lowered { *settings.vigilance.crouch_factor } else { 1.0 };
        self.rate = 1.0 / (*settings.vigilance.notice_time * remoteness * posture);
        (self.hunch, self.about, self.place) = (Hunch::Glimpse, target.node, target.feet);
        (self.level >= 1.0).then_some(target)
    }

    /// Something is worth going to look at.
    pub fn rouse(&mut self, hunch: Hunch, about: Id, place: Vec3) {
        (self.level, self.quiet_for) = (self.level.max(CURIOUS), 0.0);
        (self.hunch, self.about, self.place) = (hunch, about, place);
    }

    pub fn look_for_the_dead(&mut self, settings: &Enemy, pawn: &Pawn, world: &World) {
        self.mourned.retain(|known| world.dead_teammates(pawn).any(|(node, _)| node == *known));
        let mut new = world.dead_teammates(pawn).filter(|(node, _)| !self.mourned.contains(node));
        if let Some((node, place)) =
            new.find(|&(node, place)| sees(settings, pawn, world, &Target::plain(node, place), false))
        {
            self.mourned.push(node);
            self.rouse(Hunch::Corpse, node, place);
        }
    }

    pub fn forget(&mut self) {
        (self.level, self.rate) = (0.0, 0.0);
    }
}
