//! Being thrown down, lying there and getting up. The capsule goes through all of it, and the ragdoll only follows.

use super::{Stagger, reeling::direction_of};
use crate::{
    math::{Vec3, flat, progress},
    sim::{
        character::Blow,
        clips::Performance,
        motor::Body,
        moves::framework::{MoveMut, MoveRef, Progress, World},
    },
};
use serde::{Deserialize, Serialize};

/// The name of the action.
pub const KNOCK_DOWN: &str = "knock_down";
/// It is thrown for this many seconds, and this many times Knock Back.
const THROW: f32 = 0.7;
const THROWN: f32 = 1.6;
/// The share of its height that it takes up while it lies, and how far it has got up when it takes all again.
const LYING: f32 = 0.4;
const RISEN: f32 = 0.45;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnockedDown {
    /// The whole way that it is thrown.
    throw: Vec3,
    /// Seconds on the ground since then. A hit stop makes it start below 0.
    down_for: f32,
}

impl KnockedDown {
    pub(super) fn by_a_blow(settings: &Stagger, blow: Blow, body: &Body) -> Self {
        Self {
            throw: direction_of(blow, body) * THROWN * *settings.knock_back,
            down_for: -blow.hit_stop.clamp(0.0, 1.0),
        }
    }

    pub(super) fn by_a_fall(body: &Body) -> Self {
        Self { throw: flat(body.velocity) * THROW / 3.0, down_for: 0.0 }
    }

    pub(super) fn step(&mut self, me: MoveMut<Stagger>, world: &World, dt: f32) -> Progress {
        let (body, around, before) = (&mut me.pawn.body, world.around, self.down_for);
        // One who has gone over an edge lies down, or stays down, where it lands.
        self.down_for = if body.is_standing() { before + dt } else { (before + dt).min(THROW) };
        let gone = |time: f32| 1.0 - (1.0 - progress(0.0, THROW, time)).powi(2);
        me.script.drive(body, around, self.throw, gone(self.down_for) - gone(before.min(self.down_for)), dt);
        // It keeps its height while it is thrown, so that it does not end up under what it cannot get up from.
        let risen = self.risen(me.script).unwrap_or(0.0);
        let is_lying = self.down_for > THROW && risen < RISEN;
        body.resize(around, *around.motor.height * if is_lying { LYING } else { 1.0 });
        if risen < 1.0 { Progress::Going } else { Progress::Done }
    }

    pub(super) fn performance<'a>(&self, me: MoveRef<'a, Stagger>) -> Option<Performance<'a>> {
        match self.risen(me.script).zip(me.assets.getting_up.as_ref()) {
            Some((share, clips)) => Some(Performance::GettingUp(clips, share)),
            None => (self.down_for > 0.0).then_some(Performance::Limp),
        }
    }

    /// How far it has got up, once it has begun to.
    fn risen(&self, settings: &Stagger) -> Option<f32> {
        let begins = THROW + *settings.lies_for;
        (self.down_for > begins).then(|| progress(begins, begins + *settings.gets_up_in, self.down_for))
    }
}
